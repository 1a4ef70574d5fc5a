package patchwalk.agent;

import java.awt.Button;
import java.awt.Checkbox;
import java.awt.Choice;
import java.awt.Component;
import java.awt.ItemSelectable;
import java.awt.Label;
import java.awt.Scrollbar;
import java.awt.TextComponent;
import java.awt.TextField;
import java.awt.event.ActionEvent;
import java.awt.event.AdjustmentEvent;
import java.awt.event.ItemEvent;
import java.util.Arrays;
import java.util.Objects;

/** Reads AWT's controls. Their peers take the real input, so an action sends the event that the peer would. */
final class AwtControls {
    private AwtControls() {}

    /** Returns null for any other component. */
    static Node read(Component component) {
        if (component instanceof Button) {
            return readButton((Button) component);
        } else if (component instanceof Label) {
            Node label = new Node("label", component).set("text", ((Label) component).getText());
            return Controls.withOwnClicks(label, component);
        } else if (component instanceof Checkbox) {
            return readCheckbox((Checkbox) component);
        } else if (component instanceof Choice) {
            return readChoice((Choice) component);
        } else if (component instanceof java.awt.List) {
            return readList((java.awt.List) component);
        } else if (component instanceof TextComponent) {
            return readText((TextComponent) component);
        } else if (component instanceof Scrollbar) {
            return readScrollbar((Scrollbar) component);
        }
        return null;
    }

    static ActionEvent actionEvent(Object source, String command) {
        return new ActionEvent(source, ActionEvent.ACTION_PERFORMED, command, System.currentTimeMillis(), 0);
    }

    static ItemEvent itemEvent(ItemSelectable source, Object item, boolean selected) {
        int state = selected ? ItemEvent.SELECTED : ItemEvent.DESELECTED;
        return new ItemEvent(source, ItemEvent.ITEM_STATE_CHANGED, item, state);
    }

    private static Node readButton(Button button) {
        String command = button.getActionCommand();
        return new Node("button", button)
                .set("name", button.getLabel())
                .set("id", Objects.equals(command, button.getLabel()) ? null : command)
                .on("click", () -> button.dispatchEvent(actionEvent(button, button.getActionCommand())));
    }

    private static Node readCheckbox(Checkbox box) {
        boolean radio = box.getCheckboxGroup() != null;
        return new Node(radio ? "radio-button" : "check-box", box)
                .set("name", box.getLabel())
                .set("checked", box.getState())
                .on("click", () -> {
                    box.setState(radio || !box.getState());
                    box.dispatchEvent(itemEvent(box, box.getLabel(), box.getState()));
                });
    }

    private static Node readChoice(Choice choice) {
        Node node = Looks.field("combo-box", choice).set("text", choice.getSelectedItem());
        return Lists.withMembers(node, choice.getItemCount(), index -> new Node("choice", choice)
                .set("text", choice.getItem(index))
                .set("selected", index == choice.getSelectedIndex())
                .on("select", () -> {
                    if (index < choice.getItemCount()) {
                        choice.select(index);
                        choice.dispatchEvent(itemEvent(choice, choice.getItem(index), true));
                    }
                }));
    }

    private static Node readList(java.awt.List list) {
        return Lists.withMembers(Looks.field("list", list), list.getItemCount(), index -> {
            String text = list.getItem(index);
            Runnable select = () -> {
                list.makeVisible(index);
                list.select(index);
                list.dispatchEvent(itemEvent(list, index, true));
            };
            Node item = new Node("list-item", list).set("text", text).set("selected", list.isIndexSelected(index))
                    .on("select", select);
            if (index == 0 && list.getActionListeners().length > 0) {
                item.onSteps("double-click",
                        none -> Arrays.asList(select, () -> list.dispatchEvent(actionEvent(list, text))));
            }
            return item;
        });
    }

    private static Node readText(TextComponent text) {
        TextField field = text instanceof TextField ? (TextField) text : null;
        boolean secret = field != null && field.echoCharIsSet();
        Node node = Looks.field(field != null ? "text-field" : "text-area", text)
                .set("text", secret ? Texts.dots(text.getText().length()) : text.getText())
                .set("secret", secret)
                .set("editable", text.isEditable());
        Node.Gesture replace = typed -> Input.typing(text::selectAll, () -> text, typed);
        if (text.isEditable()) {
            node.onSteps("type-text", replace);
            if (field != null) {
                node.onSteps("type-number", replace);
            }
        }
        if (field != null && (field.getActionListeners().length > 0 || Listeners.takesKeys(field))) {
            node.on("press-enter", () -> Input.key(field, '\n'));
        }
        return node;
    }

    private static Node readScrollbar(Scrollbar bar) {
        return Looks.field("slider", bar)
                .set("text", bar.getValue())
                .set("range", Controls.range(bar.getMinimum(), bar.getMaximum()))
                .on("increase", () -> scroll(bar, AdjustmentEvent.UNIT_INCREMENT, bar.getUnitIncrement()))
                .on("decrease", () -> scroll(bar, AdjustmentEvent.UNIT_DECREMENT, -bar.getUnitIncrement()));
    }

    private static void scroll(Scrollbar bar, int type, int distance) {
        bar.setValue(bar.getValue() + distance);
        bar.dispatchEvent(new AdjustmentEvent(bar, AdjustmentEvent.ADJUSTMENT_VALUE_CHANGED, type, bar.getValue()));
    }
}
