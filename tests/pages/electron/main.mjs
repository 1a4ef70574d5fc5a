// The main process opens the windows and does the counting, which the patch gets wrong.
import { BrowserWindow, app, ipcMain, session } from "electron";
import { PATCH } from "./patch.js";

const webPreferences = { preload: `${import.meta.dirname}/preload.mjs`, sandbox: false };
const open = (page) => void new BrowserWindow({ webPreferences }).loadFile(page);

ipcMain.handle("tools", () => open("tools.html"));
ipcMain.handle("count", () => (PATCH ? "Three words" : "Two words"));
app.whenReady().then(() => {
  // A window may be long in getting its page, as on a busy machine.
  session.defaultSession.webRequest.onBeforeRequest(({ url }, proceed) => {
    setTimeout(() => proceed({}), url.endsWith("tools.html") ? 1200 : 0);
  });
  new BrowserWindow({ show: false });
  open("index.html");
});
