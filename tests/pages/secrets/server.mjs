import { serve } from "./serve.mjs";

serve({ "/api;jsessionid=MADEUPmatrix1": () => "{}" });
