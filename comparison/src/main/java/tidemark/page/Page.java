package tidemark.page;

import java.io.IOException;
import tidemark.report.Messages;
import tidemark.run.Outcome;

public final class Page {
    public static void write(Outcome outcome, Messages messages) throws IOException {}

    public static void writeLive(Outcome outcome, Messages messages) throws IOException {}
}
