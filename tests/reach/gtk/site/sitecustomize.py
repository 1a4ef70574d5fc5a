"""The application's own, which the probes must not hide."""

import sys

sys.customized_by = "Customized"
