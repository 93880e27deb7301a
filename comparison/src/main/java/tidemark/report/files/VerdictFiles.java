package tidemark.report.files;

import de.siegmar.fastcsv.writer.CsvWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tidemark.errors.Causes;
import tidemark.io.Csv;
import tidemark.io.Disk;
import tidemark.io.Json;
import tidemark.notation.Names;
import tidemark.report.CauseText;
import tidemark.report.Console;
import tidemark.report.Report;
import tidemark.runfolder.Layout;
import tidemark.sides.JobFailure;
import tidemark.verdict.Difference;
import tidemark.verdict.Status;

/** The files of a run folder that carry its verdict. */
public final class VerdictFiles {
    private VerdictFiles() {}

    public static void write(Report report) throws IOException {
        Layout layout = report.outcome().recording().layout();
        List<String> explanations = report.jobReport().explanations(null);
        if (!explanations.isEmpty()) {
            Files.write(
                    layout.explanations(),
                    explanations.stream().map(Console::harmless).toList());
        }
        if (!report.verdict().agrees()) {
            writeDifferences(layout.differences(), report.verdict().differences());
        }
        JUnitXml.write(layout.junit(), report);
        Markdown.write(layout, report);
        Json.write(layout.summary(), Summary.of(report));
    }

    /** A line for each row that a party has, and one with no values for a party that has none. */
    private static void writeDifferences(Path file, List<Difference> differences) throws IOException {
        Disk.replace(file, text -> {
            try (CsvWriter csv = Csv.writer(text)) {
                csv.writeRecord("subject", "name", "key", "columns", "party", "values");
                for (Difference each : differences) {
                    each.rows()
                            .forEach((party, rows) -> (rows.isEmpty()
                                            ? Stream.<@Nullable String>of((String) null)
                                            : rows.stream()
                                                    .map(Difference::text)
                                                    .map(Csv::guard))
                                    .forEach(values -> csv.writeRecord(
                                            Names.of(each.subject()),
                                            each.list(),
                                            Csv.guard(Difference.text(each.key())),
                                            Csv.guard(String.join(" ", each.columns())),
                                            Csv.guard(party.toString()),
                                            values)));
                }
            }
        });
    }

    public static void writeFailure(Layout layout, String job, Throwable failure, CauseText causes) throws IOException {
        String cause = Causes.describe(failure);
        JUnitXml.writeFailure(layout.junit(), job, cause, causes.lines());
        Markdown.writeFailure(layout, job, cause, causes);
        Json.write(
                layout.summary(),
                new Summary.Failure(
                        Layout.FORMAT,
                        job,
                        Status.UNKNOWN.toString(),
                        cause,
                        failure instanceof JobFailure died ? died.side().name() : null,
                        causes.told()));
    }
}
