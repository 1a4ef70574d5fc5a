import java.awt.*;
import java.awt.event.*;

/** Every kind of AWT control. Each listener says what it heard, and the patch adds a mark to that. */
final class AwtControls extends App {
    private final Label echo = new Label("Ready");

    AwtControls() {
        MenuItem open = new MenuItem("Open");
        open.addActionListener(event -> heard("menu item"));
        CheckboxMenuItem wrap = new CheckboxMenuItem("Wrap");
        wrap.addItemListener(event -> heard("check menu item"));
        Menu file = new Menu("File");
        file.add(open);
        file.add(wrap);

        Button button = new Button("Run");
        button.addActionListener(event -> heard("button"));
        Checkbox box = new Checkbox("Bold");
        box.addItemListener(event -> heard("check box"));
        Checkbox radio = new Checkbox("Left", new CheckboxGroup(), false);
        radio.addItemListener(event -> heard("radio button"));
        Choice choice = new Choice();
        choice.add("Red");
        choice.add("Green");
        choice.addItemListener(event -> heard("choice " + choice.getSelectedItem()));
        List list = new List();
        list.add("Apple");
        list.add("Pear");
        list.addItemListener(event -> heard("list item " + list.getSelectedItem()));
        Scrollbar bar = new Scrollbar(Scrollbar.HORIZONTAL, 50, 1, 0, 100);
        bar.addAdjustmentListener(event -> heard(event.getAdjustmentType() == AdjustmentEvent.UNIT_INCREMENT ? "up" : "down"));
        TextField field = new TextField();
        field.addTextListener(event -> heard("typed " + field.getText()));

        Frame window = fill(new Frame("AWT"), button, box, radio, choice, list, bar, field, echo);
        window.setMenuBar(new MenuBar());
        window.getMenuBar().add(file);
        window.addWindowListener(new WindowAdapter() {
            @Override
            public void windowClosing(WindowEvent event) {
                heard("closing");
            }
        });
        window.setVisible(true);
    }

    private void heard(String what) {
        echo.setText(what.trim() + (PATCHED ? "!" : ""));
    }
}
