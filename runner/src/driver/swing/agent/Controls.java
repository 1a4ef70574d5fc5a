package patchwalk.agent;

import java.awt.Component;
import java.awt.event.KeyEvent;
import java.util.List;
import java.util.Objects;
import javax.swing.AbstractButton;
import javax.swing.JCheckBox;
import javax.swing.JFormattedTextField;
import javax.swing.JLabel;
import javax.swing.JPasswordField;
import javax.swing.JProgressBar;
import javax.swing.JRadioButton;
import javax.swing.JSlider;
import javax.swing.JSpinner;
import javax.swing.JTextField;
import javax.swing.JToggleButton;
import javax.swing.SpinnerNumberModel;
import javax.swing.plaf.basic.BasicHTML;
import javax.swing.text.JTextComponent;
import javax.swing.text.View;
import javax.swing.text.html.HTMLDocument;

/** Reads Swing's controls that have no members. */
final class Controls {
    private Controls() {}

    /** Returns null for any other component. */
    static Node read(Component component) {
        if (component instanceof AbstractButton) {
            return readButton((AbstractButton) component);
        } else if (component instanceof JLabel) {
            return readLabel((JLabel) component);
        } else if (component instanceof JTextComponent) {
            return readText((JTextComponent) component);
        } else if (component instanceof JSlider) {
            return readSlider((JSlider) component);
        } else if (component instanceof JSpinner) {
            return readSpinner((JSpinner) component);
        } else if (component instanceof JProgressBar) {
            return readProgress((JProgressBar) component);
        }
        return null;
    }

    private static Node readButton(AbstractButton button) {
        String role = button instanceof JCheckBox ? "check-box"
                : button instanceof JRadioButton ? "radio-button"
                : button instanceof JToggleButton ? "toggle-button" : "button";
        Node node = new Node(role, button).set("checked", button instanceof JToggleButton && button.isSelected());
        node.on("click", () -> {
            if (button.getWidth() > 0 && button.getHeight() > 0 && button.getMouseListeners().length > 0) {
                Input.click(button);
            } else {
                button.doClick(0);
            }
        });
        if (button instanceof JToggleButton) {
            boolean nameless = Texts.orEmpty(button.getText()).isEmpty() && button.getIcon() == null;
            node.set("label", nameless ? Guard.get(() -> Looks.label(button), null) : null);
        }
        return describeButton(node, button);
    }

    static Node describeButton(Node node, AbstractButton button) {
        String command = Guard.get(button::getActionCommand, null);
        return node.read("name", () -> Texts.plain(button.getText()))
                .icon(button::getIcon)
                .read("id", () -> Objects.equals(command, button.getText()) ? null : command);
    }

    private static Node readLabel(JLabel label) {
        String text = Texts.orEmpty(Guard.get(() -> Texts.plain(label.getText()), null));
        Node node = new Node(text.isEmpty() && label.getIcon() != null ? "image" : "label", label)
                .set("text", text)
                .icon(label::getIcon);
        if (text.isEmpty() && label.getIcon() == null && Canvases.isPainted(label)) {
            node.picture(Pictures.ofDrawing(label));
        }
        Guard.run(() -> Pictures.addImages(node, (View) label.getClientProperty(BasicHTML.propertyKey)));
        return withOwnClicks(node, label);
    }

    static Node withOwnClicks(Node node, Component component) {
        if (Listeners.takesMouse(component)) {
            node.on("click", () -> Input.click(component));
            Input.offerExtraClicks(node, component, () -> Input.whole(component), true);
        }
        return node;
    }

    private static Node readText(JTextComponent text) {
        boolean oneLine = text instanceof JTextField;
        Node node = Looks.field(oneLine ? "text-field" : "text-area", text)
                .read("text", () -> Texts.of(text))
                .set("secret", text instanceof JPasswordField)
                .set("editable", text.isEditable());
        if (text.isEditable()) {
            node.onSteps("type-text", typed -> replacing(text, typed));
            if (oneLine) {
                node.onSteps("type-number", typed -> replacing(text, typed));
            }
            for (String action : new String[] {"type-long", "type-foreign", "clear"}) {
                node.onSteps(action, pasted -> pasting(text, pasted));
            }
        }
        if (!oneLine && text.isEditable() || Listeners.anyOwn(text.getCaretListeners())) {
            node.on("select-all", text::selectAll);
        }
        if (text.getDocument() instanceof HTMLDocument) {
            Guard.run(() -> Pictures.addImages(node, text.getUI().getRootView(text)));
        }
        if (oneLine && (((JTextField) text).getActionListeners().length > 0 || Listeners.takesEnter(text))) {
            node.on("press-enter", () -> Input.key(text, '\n'));
        }
        return withOwnClicks(node, text);
    }

    static List<Runnable> replacing(JTextComponent field, String text) {
        List<Runnable> steps = Input.typing(field::selectAll, () -> field, text);
        if (field instanceof JFormattedTextField) {
            steps.add(() -> commit((JFormattedTextField) field));
        }
        return steps;
    }

    /** Ends with a key that types nothing, since many applications check a field when a key is released. */
    private static List<Runnable> pasting(JTextComponent field, String text) {
        List<Runnable> steps = replacing(field, "");
        steps.add(1, () -> field.replaceSelection(text));
        steps.add(2, () -> Input.key(field, KeyEvent.VK_END, KeyEvent.CHAR_UNDEFINED));
        return steps;
    }

    private static void commit(JFormattedTextField field) {
        try {
            field.commitEdit();
        } catch (java.text.ParseException invalid) {
            // The field keeps the text until it loses the focus, as it does for a person.
        }
    }

    private static Node readSlider(JSlider slider) {
        return Looks.field("slider", slider)
                .set("text", slider.getValue())
                .set("range", range(slider.getMinimum(), slider.getMaximum()))
                .on("increase", () -> slide(slider, 1))
                .on("decrease", () -> slide(slider, -1));
    }

    /** Moves by a tenth of the range, as Page Up does, because one unit often has no visible effect. */
    private static void slide(JSlider slider, int direction) {
        long step = Math.max(1, ((long) slider.getMaximum() - slider.getMinimum()) / 10);
        if (slider.getSnapToTicks()) {
            int minor = slider.getMinorTickSpacing();
            step = Math.max(1, minor > 0 ? minor : slider.getMajorTickSpacing());
        }
        long value = slider.getValue() + direction * step;
        slider.setValue((int) Math.max(slider.getMinimum(), Math.min(slider.getMaximum(), value)));
    }

    private static Node readSpinner(JSpinner spinner) {
        Node node = Looks.field("spinner", spinner).read("text", () -> {
            String shown = Texts.shownBy(spinner.getEditor());
            return shown != null ? shown : String.valueOf(spinner.getValue());
        });
        if (spinner.getModel() instanceof SpinnerNumberModel) {
            SpinnerNumberModel model = (SpinnerNumberModel) spinner.getModel();
            node.set("range", range(model.getMinimum(), model.getMaximum()));
        }
        return node.on("increase", () -> spin(spinner, spinner.getNextValue()))
                .on("decrease", () -> spin(spinner, spinner.getPreviousValue()));
    }

    private static void spin(JSpinner spinner, Object value) {
        try {
            if (value != null) {
                spinner.setValue(value);
            }
        } catch (IllegalArgumentException rejected) {
            // The spinner's own arrows ignore this too.
        }
    }

    private static Node readProgress(JProgressBar bar) {
        String value = bar.isIndeterminate() ? null : Integer.toString(bar.getValue());
        return Looks.field("progress-bar", bar)
                .read("text", () -> bar.isStringPainted() ? bar.getString() : value)
                .set("range", range(bar.getMinimum(), bar.getMaximum()));
    }

    static String range(Object minimum, Object maximum) {
        return minimum == null && maximum == null
                ? null
                : Objects.toString(minimum, "") + ".." + Objects.toString(maximum, "");
    }
}
