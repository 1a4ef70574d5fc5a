import { serve } from "./serve.mjs";

serve({ "/api/user": () => JSON.stringify({ name: "Ada" }) }, 9000);
