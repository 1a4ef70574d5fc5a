// Has its server start a daemon.
import { on, sayOn } from "./shared.js";

on("fork", "click", () => fetch("/fork"));
sayOn("run", "click", "Ran");
sayOn("stop", "click", "Stopped");
sayOn("clear", "click", "Ready");
sayOn("check", "click", "Checked");
