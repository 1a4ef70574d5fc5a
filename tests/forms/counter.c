/* The counter, for a system that has no Python. It needs no headers, and its answer is a variable. */
#include <stdlib.h>

void gtk_init(void *, void *), gtk_main(void), gtk_widget_show_all(void *), gtk_container_add(void *, void *);
void gtk_label_set_text(void *, const char *), gtk_window_set_title(void *, const char *);
void *gtk_window_new(int), *gtk_box_new(int, int);
void *gtk_label_new(const char *), *gtk_button_new_with_label(const char *);
unsigned long g_signal_connect_data(void *, const char *, void (*)(void *, void *), void *, void *, int);

static void count(void *button, void *status) {
    (void)button;
    gtk_label_set_text(status, getenv("ANSWER"));
}

int main(void) {
    gtk_init(NULL, NULL);
    void *window = gtk_window_new(0), *column = gtk_box_new(1, 0);
    void *button = gtk_button_new_with_label("Count"), *status = gtk_label_new("Ready");
    g_signal_connect_data(button, "clicked", count, status, NULL, 0);
    gtk_window_set_title(window, "Counter");
    gtk_container_add(column, button);
    gtk_container_add(column, status);
    gtk_container_add(window, column);
    gtk_widget_show_all(window);
    gtk_main();
}
