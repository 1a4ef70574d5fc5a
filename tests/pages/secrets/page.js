// Puts a made-up secret wherever a page can. The patch drops one from a request, and throws another.
import { PATCHED, element, on, say } from "./shared.js";

const JWT = "eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxIn0.MADEUPjwt";
const API = "/api;jsessionid=MADEUPmatrix1?sig=MADEUPquery1";
const post = (body, headers) => fetch(API, { method: "POST", body, headers });

document.cookie = "sid=MADEUPcookie1234";
history.replaceState(null, "", "/?next=%2F%3Ftoken%3DMADEUPnested1#access_token=MADEUPfragment");
on("send", "click", async () => {
  const user = { password: "MADEUP pass", session_id: PATCHED ? undefined : "MADEUPsession", anything: JWT };
  await post(JSON.stringify({ user, typed: element("password").value }), { "x-api-key": "MADEUPheader1234" });
  await post(new URLSearchParams({ client_secret: "MADEUPform", other: "MADEUP7random3k9Zq2Lx8w" }));
  const parts = new FormData();
  parts.append("passphrase", "MADEUPpart");
  await post(parts);
  await post("<Envelope><Password>MADEUPxml</Password></Envelope>");
  say("Sent with MADEUPheader1234 as MADEUPcookie1234");
});
on("leave", "click", () => open("https://ada:MADEUPuser@files.example.test/a?X-Amz-Signature=MADEUPsignature"));
on("export", "click", () => {
  const href = URL.createObjectURL(new Blob(["name,salary\nAda,MADEUPdownload"]));
  Object.assign(document.createElement("a"), { href, download: "all.csv" }).click();
});
on("fail", "click", () => {
  if (PATCHED) {
    throw new Error(`Refused ${JWT} with Authorization: Bearer MADEUPbearer1 and pwd=MADEUPlogged`);
  }
});
