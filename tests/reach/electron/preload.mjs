import { contextBridge, ipcRenderer } from "electron";

contextBridge.exposeInMainWorld("ask", (question) => ipcRenderer.invoke(question));
