package tidemark.report.files;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import tidemark.collections.Lists;
import tidemark.io.Disk;
import tidemark.report.CauseText;
import tidemark.report.Console;
import tidemark.report.DifferenceText;
import tidemark.report.Headline;
import tidemark.report.Report;
import tidemark.report.SideNotesText;
import tidemark.runfolder.Layout;
import tidemark.storedrun.Outcome;
import tidemark.verdict.Status;

/** {@code summary.md}: the verdict for a pull request. Users' text stands only in code, where it can link to and mention nothing. */
final class Markdown {
    /** A comment on GitHub holds 65,000 characters. */
    private static final int MOST_LINES = 60;

    private static final int LONGEST_LINE = 400;

    private Markdown() {}

    static void write(Layout layout, Report report) throws IOException {
        Outcome outcome = report.outcome();
        Headline headline = new Headline(report);
        write(
                layout.markdown(),
                outcome.passes() ? Status.AGREE : report.verdict().status(),
                headline.word(),
                outcome.job().name()
                        + outcome.job()
                                .pairing()
                                .map(output -> ", " + output.name())
                                .orElse(""),
                List.of(
                        Lists.join(
                                List.of(
                                        headline.verdict(),
                                        headline.setting(),
                                        outcome.sides().stream()
                                                .map(outcome::title)
                                                .collect(Collectors.joining(", "))),
                                new SideNotesText(report).caveats()),
                        new DifferenceText(report).lines(new Layout(Path.of(""))),
                        report.causes().lines()));
    }

    static void write(Layout layout, OutputsReport report) throws IOException {
        write(
                layout.markdown(),
                report.status(),
                report.messages().get("verdict." + report.status()),
                report.job(),
                List.of(report.outputs().stream()
                        .map(output -> output.name() + ": " + output.sentence())
                        .toList()));
    }

    static void writeFailure(Layout layout, String job, String cause, CauseText causes) throws IOException {
        write(
                layout.markdown(),
                Status.UNKNOWN,
                causes.messages().get("verdict." + Status.UNKNOWN),
                job,
                List.of(List.of(cause), causes.lines()));
    }

    private static void write(Path file, Status status, String word, String job, List<List<String>> blocks)
            throws IOException {
        String mark = switch (status) {
            case AGREE -> "✅";
            case DIFFER -> "❌";
            case UNKNOWN -> "⚠️";
        };
        StringBuilder text = new StringBuilder(
                "### %s %s `%s`\n".formatted(mark, word, Console.harmless(job).replace('`', '\'')));
        for (List<String> lines : blocks) {
            text.append(lines.isEmpty() ? "" : "\n" + fenced(lines));
        }
        Disk.replace(file, out -> out.write(text + "\n"));
    }

    /** A fence that is longer than any in the text cannot be closed by it. */
    static String fenced(List<String> lines) {
        String text = lines.stream()
                        .limit(MOST_LINES)
                        .map(Console::harmless)
                        .map(line ->
                                line.length() > LONGEST_LINE ? line.substring(0, LONGEST_LINE) + "…\n" : line + "\n")
                        .collect(Collectors.joining())
                + (lines.size() > MOST_LINES ? "…\n" : "");
        String fence = "```";
        while (text.contains(fence)) {
            fence += "`";
        }
        return fence + "text\n" + text + fence + "\n";
    }
}
