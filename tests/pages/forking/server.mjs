import { spawn } from "node:child_process";
import { serve } from "./serve.mjs";

// The daemon leaves its session and ignores polite signals.
let daemon;
serve({ "/fork": () => void (daemon ??= spawn("sh", ["-c", "trap '' HUP INT TERM; setsid sleep 3599 &"])) });
