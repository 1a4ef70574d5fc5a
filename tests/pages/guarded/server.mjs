import { serve } from "./serve.mjs";

serve({
  "/private": (_body, _request, response) => {
    response.writeHead(401, { "www-authenticate": 'Basic realm="Staff"' });
    return "<title>Private</title><p>Staff only</p>";
  },
});
