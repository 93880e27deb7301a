package tidemark.report;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import tidemark.files.Json;
import tidemark.layout.Layout;
import tidemark.verdict.Status;

/** The files of a run folder that carry its verdict. */
public final class VerdictFiles {
    private VerdictFiles() {}

    public static void write(Report report) throws IOException {
        Layout layout = report.outcome().recording().layout();
        List<String> explanations = report.story().explanations(null);
        if (!explanations.isEmpty()) {
            Files.write(
                    layout.explanations(),
                    explanations.stream().map(Console::harmless).toList());
        }
        JUnitXml.write(layout.junit(), report);
        Json.write(layout.summary(), Summary.of(report));
    }

    public static void writeFailure(Layout layout, String job, String cause) throws IOException {
        JUnitXml.writeFailure(layout.junit(), job, cause);
        Json.write(layout.summary(), new Summary.Failure(Layout.FORMAT, job, Status.UNKNOWN.toString(), cause));
    }
}
