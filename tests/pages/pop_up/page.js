// Opens a window that has the fault.
import { on } from "./shared.js";

on("open", "click", () => open("/tools.html", "tools", "width=300,height=200"));
