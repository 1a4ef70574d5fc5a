// The main process opens the windows and does the counting, which the patch gets wrong.
import { BrowserWindow, app, ipcMain } from "electron";
import { PATCH } from "./patch.js";

const webPreferences = { preload: `${import.meta.dirname}/preload.mjs`, sandbox: false };
const open = (page) => void new BrowserWindow({ webPreferences }).loadFile(page);

ipcMain.handle("tools", () => open("tools.html"));
ipcMain.handle("count", () => (PATCH ? "Three words" : "Two words"));
app.whenReady().then(() => open("index.html"));
