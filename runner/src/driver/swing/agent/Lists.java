package patchwalk.agent;

import java.awt.Component;
import java.awt.Rectangle;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import javax.accessibility.Accessible;
import javax.swing.JComboBox;
import javax.swing.JLabel;
import javax.swing.JList;
import javax.swing.JToggleButton;
import javax.swing.ListSelectionModel;
import javax.swing.plaf.basic.ComboPopup;
import javax.swing.text.JTextComponent;

/** Reads lists and combo boxes. */
final class Lists {
    static final int MAX_MEMBERS = 100;
    /** Swing keeps a bit for each selected member, which takes minutes in a virtual table. */
    private static final int MAX_SELECTED = 100_000;

    private Lists() {}

    static boolean canSelectAll(int count, ListSelectionModel selection) {
        return count > 1 && count <= MAX_SELECTED
                && selection.getSelectionMode() != ListSelectionModel.SINGLE_SELECTION;
    }

    static <T> Node read(JList<T> list) {
        int count = Guard.get(() -> list.getModel().getSize(), 0);
        Node node = Looks.field("list", list);
        if (canSelectAll(count, list.getSelectionModel())) {
            node.on("select-all", () -> list.setSelectionInterval(0, list.getModel().getSize() - 1));
        }
        return withMembers(node, count, index -> {
            T value = list.getModel().getElementAt(index);
            boolean selected = list.isSelectedIndex(index);
            Supplier<Rectangle> area = () -> list.getCellBounds(index, index);
            Node item = member("list-item", list, value,
                    () -> list.getCellRenderer().getListCellRendererComponent(list, value, index, selected, false))
                    .set("selected", selected)
                    .on("select", () -> Input.click(list, area.get()));
            if (index == 0) {
                Input.offerExtraClicks(item, list, area, true);
            }
            return item;
        });
    }

    static <T> Node read(JComboBox<T> combo) {
        Node node = Looks.field("combo-box", combo);
        JList<T> list = Guard.get(() -> popupList(combo), null);
        int current = Guard.get(combo::getSelectedIndex, -1);
        withMembers(node, Guard.get(combo::getItemCount, 0), index -> choice(combo, list, combo.getItemAt(index), index)
                .set("selected", index == current)
                .on("select", () -> {
                    if (index < combo.getItemCount()) {
                        combo.setSelectedIndex(index);
                    }
                }));
        Component editor = combo.isEditable() ? combo.getEditor().getEditorComponent() : null;
        if (editor instanceof JTextComponent) {
            JTextComponent field = (JTextComponent) editor;
            return node.read("text", () -> Texts.of(field)).onSteps("type-text", text -> {
                List<Runnable> steps = Controls.replacing(field, text);
                // What the combo box does when its editor loses the focus; Enter would also press the default button.
                steps.add(() -> combo.actionPerformed(AwtControls.actionEvent(combo.getEditor(), "")));
                return steps;
            });
        }
        return node.read("text", () -> choice(combo, list, selectedItem(combo), -1).properties.get("text"));
    }

    private static <T> Node choice(JComboBox<T> combo, JList<T> list, T value, int index) {
        return member("choice", combo, value,
                () -> combo.getRenderer().getListCellRendererComponent(list, value, index, false, false));
    }

    @SuppressWarnings("unchecked")
    private static <T> T selectedItem(JComboBox<T> combo) {
        return (T) combo.getSelectedItem();
    }

    @SuppressWarnings("unchecked")
    private static <T> JList<T> popupList(JComboBox<T> combo) {
        Accessible popup = combo.getUI().getAccessibleChild(combo, 0);
        return popup instanceof ComboPopup ? (JList<T>) (JList<?>) ((ComboPopup) popup).getList() : new JList<>();
    }

    static Node withMembers(Node node, int count, java.util.function.IntFunction<Node> reader) {
        for (int index = 0; index < Math.min(count, MAX_MEMBERS); index++) {
            int position = index;
            Guard.run(() -> node.add(reader.apply(position).set("index", position)));
        }
        return Rest.add(node.set("count", count), MAX_MEMBERS, count, Rest.MAX_TEXTS / 4,
                index -> reader.apply(index).properties.get("text"));
    }

    /** Describes a member by what its renderer shows, or else by its value. */
    static Node member(String role, Component owner, Object value, Callable<Component> rendering) {
        Node node = new Node(role, owner);
        Component renderer = Guard.get(rendering, null);
        if (renderer instanceof JLabel) {
            node.icon(((JLabel) renderer)::getIcon);
        }
        Component box = renderer instanceof JToggleButton
                ? renderer
                : Components.find(renderer, JToggleButton.class::isInstance);
        node.set("checked", box != null && ((JToggleButton) box).isSelected());
        return node.read("text", () -> {
            String shown = Texts.shownBy(renderer);
            return shown != null || value == null || value instanceof Component ? shown : Texts.plain(value.toString());
        });
    }
}
