package patchwalk.agent;

import java.util.HashMap;
import java.util.Map;
import javax.swing.JTree;
import javax.swing.tree.TreePath;

/** Reads the first visible rows of a tree. */
final class Trees {
    private Trees() {}

    static Node read(JTree tree) {
        Node node = Looks.field("tree", tree).set("count", tree.getRowCount());
        Map<TreePath, Node> items = new HashMap<>();
        for (int index = 0; index < Math.min(tree.getRowCount(), Lists.MAX_MEMBERS); index++) {
            int row = index;
            Guard.run(() -> {
                TreePath path = tree.getPathForRow(row);
                Node parent = items.getOrDefault(path.getParentPath(), node);
                Node item = readItem(tree, path, row).set("index", parent.children.size());
                items.put(path, item);
                parent.add(item);
            });
        }
        return Rest.add(node, Lists.MAX_MEMBERS, tree.getRowCount(), Rest.MAX_TEXTS / 4,
                row -> readItem(tree, tree.getPathForRow(row), row).properties.get("text"));
    }

    private static Node readItem(JTree tree, TreePath path, int row) {
        Object value = path.getLastPathComponent();
        boolean leaf = tree.getModel().isLeaf(value);
        boolean expanded = !leaf && tree.isExpanded(path);
        boolean selected = tree.isPathSelected(path);
        Node item = Lists.member("tree-item", tree, value, () -> tree.getCellRenderer()
                .getTreeCellRendererComponent(tree, value, selected, expanded, leaf, row, false))
                .set("selected", selected)
                .set("expanded", expanded)
                .on("select", () -> select(tree, path));
        if (expanded) {
            item.on("collapse", () -> tree.collapsePath(path));
        } else if (!leaf) {
            item.on("expand", () -> tree.expandPath(path));
        }
        if (row == 0) {
            Input.offerExtraClicks(item, tree, () -> tree.getPathBounds(path), true);
        }
        return item;
    }

    private static void select(JTree tree, TreePath path) {
        if (tree.isEditable() && tree.isPathSelected(path)) {
            // A click would start renaming the item more than a second later, during some other step.
            tree.setSelectionPath(path);
        } else {
            Input.click(tree, tree.getPathBounds(path));
        }
    }
}
