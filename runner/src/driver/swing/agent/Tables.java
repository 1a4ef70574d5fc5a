package patchwalk.agent;

import java.awt.Component;
import java.awt.Rectangle;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.function.Supplier;
import javax.swing.JTable;
import javax.swing.table.JTableHeader;
import javax.swing.table.TableColumn;
import javax.swing.text.JTextComponent;

/** Reads the top left corner of a table as widgets, and the rest as text. */
final class Tables {
    private static final int MAX_ROWS = 30;
    private static final int MAX_COLUMNS = 12;
    private static final int MAX_COLUMNS_OF_THE_REST = 100;

    private Tables() {}

    static Node read(JTable table) {
        int rows = Guard.get(table::getRowCount, 0);
        int columns = Math.min(table.getColumnCount(), MAX_COLUMNS);
        Node node = Looks.field("table", table).set("count", rows);
        if (Lists.canSelectAll(rows, table.getSelectionModel())) {
            node.on("select-all", table::selectAll);
        }
        JTableHeader header = table.getTableHeader();
        if (header != null && header.getParent() != null && header.isVisible()) {
            forEach(columns, column -> node.add(readHeader(table, header, column)));
        }
        forEach(Math.min(rows, MAX_ROWS), row -> {
            Node line = new Node("row", table).set("index", row).set("selected", table.isRowSelected(row));
            forEach(columns, column -> line.add(readCell(table, row, column)));
            node.add(line);
        });
        int width = Math.min(table.getColumnCount(), MAX_COLUMNS_OF_THE_REST);
        int first = width > columns ? 0 : MAX_ROWS;
        return Rest.add(node, first, rows, Rest.MAX_TEXTS / Math.max(width, 1), row -> {
            StringJoiner texts = new StringJoiner(" ");
            for (int column = row < MAX_ROWS ? columns : 0; column < width; column++) {
                Component renderer = table.prepareRenderer(table.getCellRenderer(row, column), row, column);
                texts.add(Texts.orEmpty(Texts.shownBy(renderer)));
            }
            return texts.toString();
        });
    }

    private static void forEach(int count, java.util.function.IntConsumer reader) {
        for (int index = 0; index < count; index++) {
            int position = index;
            Guard.run(() -> reader.accept(position));
        }
    }

    private static Node readHeader(JTable table, JTableHeader header, int column) {
        Object title = table.getColumnModel().getColumn(column).getHeaderValue();
        Node node = new Node("column-header", header)
                .read("name", () -> title instanceof Component ? Texts.shownBy((Component) title)
                        : Texts.plain(Objects.toString(title, null)))
                .set("index", column);
        TableColumn model = table.getColumnModel().getColumn(column);
        node.set("resizable",
                header.getResizingAllowed() && model.getResizable() && model.getMinWidth() < model.getMaxWidth());
        if (header.isShowing()) {
            node.set("width", model.getWidth());
        }
        Supplier<Rectangle> area = () -> header.getHeaderRect(column);
        if (table.getRowSorter() != null || Listeners.takesMouse(header)) {
            node.on("click", () -> Input.click(header, area.get()));
        }
        if (column == 0) {
            Input.offerExtraClicks(node, header, area, false);
        }
        return node;
    }

    private static Node readCell(JTable table, int row, int column) {
        Object value = table.getValueAt(row, column);
        Supplier<Rectangle> area = () -> table.getCellRect(row, column, false);
        Component renderer =
                Guard.get(() -> table.prepareRenderer(table.getCellRenderer(row, column), row, column), null);
        Node cell = Lists.member("cell", table, value, () -> renderer)
                .set("index", column)
                .on("click", () -> Input.click(table, area.get()));
        if (table.isShowing()) {
            Guard.run(() -> Room.describeText(cell, renderer, area.get().width, area.get().height));
        }
        if (!(value instanceof Boolean) && Guard.get(() -> table.isCellEditable(row, column), false)) {
            cell.onSteps("type-text", text -> editing(table, row, column, text));
        }
        if (row == 0 && column == 0) {
            Input.offerExtraClicks(cell, table, area, true);
        }
        return cell;
    }

    private static List<Runnable> editing(JTable table, int row, int column, String text) {
        List<Runnable> steps = Input.typing(() -> startEditing(table, row, column), () -> editor(table), text);
        steps.add(() -> {
            if (table.isEditing() && !table.getCellEditor().stopCellEditing() && table.isEditing()) {
                table.getCellEditor().cancelCellEditing();
            }
        });
        return steps;
    }

    private static void startEditing(JTable table, int row, int column) {
        if (row < table.getRowCount() && column < table.getColumnCount()) {
            table.changeSelection(row, column, false, false);
            if (table.editCellAt(row, column) && editor(table) != null) {
                editor(table).selectAll();
            }
        }
    }

    private static JTextComponent editor(JTable table) {
        Component editor = table.getEditorComponent();
        return (JTextComponent) (editor instanceof JTextComponent
                ? editor
                : Components.find(editor, JTextComponent.class::isInstance));
    }
}
