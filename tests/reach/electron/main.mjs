import { BrowserWindow, app, ipcMain } from "electron";

function count() {
  return "count, new";
}

const webPreferences = { preload: `${import.meta.dirname}/preload.mjs`, sandbox: false };
ipcMain.handle("count", () => count() && "Counted");
app.whenReady().then(() => new BrowserWindow({ webPreferences }).loadFile("index.html"));
