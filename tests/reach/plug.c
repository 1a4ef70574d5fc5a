/* A library that is loaded late. */
static const char *volatile note;

int plug_in(void) {
    note = "plug_in, new";
    return 1;
}

void unused(void) { note = "unused, new"; }
