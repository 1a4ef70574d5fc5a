import org.eclipse.swt.SWT;
import org.eclipse.swt.layout.FillLayout;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Display;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Shell;

/** The counter in SWT. Its argument is what it counts. */
final class SwtCounter {
    public static void main(String[] arguments) {
        Display display = new Display();
        Shell shell = new Shell(display, SWT.NO_TRIM);
        shell.setText("Counter");
        shell.setLayout(new FillLayout());
        shell.setSize(400, 100);
        Button count = new Button(shell, SWT.PUSH);
        count.setText("Count");
        Label status = new Label(shell, SWT.NONE);
        count.addListener(SWT.Selection, event -> status.setText(arguments[0] + " words"));
        status.setText("Ready");
        shell.open();
        while (!shell.isDisposed()) {
            if (!display.readAndDispatch()) {
                display.sleep();
            }
        }
    }
}
