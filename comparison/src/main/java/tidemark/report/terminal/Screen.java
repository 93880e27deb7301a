package tidemark.report.terminal;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import tidemark.history.Step;
import tidemark.report.Console;
import tidemark.report.DifferenceText;
import tidemark.report.Headline;
import tidemark.report.InputNotes;
import tidemark.report.Messages;
import tidemark.report.Report;
import tidemark.report.SideNotesText;
import tidemark.runfolder.Layout;
import tidemark.verdict.Difference;

/** The one screen that ends a comparison. */
public record Screen(Report report) {
    public List<String> lines(Layout shown) throws IOException {
        Headline headline = new Headline(report);
        List<List<String>> parts = new ArrayList<>();
        InputNotes input = InputNotes.of(report.outcome());
        parts.add(Stream.of(
                        List.of(headline.word() + "  " + headline.verdict(), headline.setting()),
                        input.warnings(report.outcome().recording(), shown, report.messages()),
                        report.jobReport().doubts(),
                        new SideNotesText(report).caveats(),
                        new SideNotesText(report).watermarks(),
                        input.reading(report.messages()),
                        headline.aboutModel())
                .flatMap(List::stream)
                .toList());
        parts.add(new DifferenceText(report).lines(shown));
        parts.add(report.causes().lines());
        parts.addAll(report.jobReport().screen());
        parts.add(resumed());
        if (report.jobReport().shrinks()
                && report.verdict().differences().stream()
                        .anyMatch(each -> each.partsSides() && each.subject() != Difference.Subject.OUTPUT)) {
            parts.add(List.of(report.messages().get("screen.shrink", Console.word(shown.root()))));
        }
        parts.add(List.of(report.messages().get("screen.folder", shown.root(), shown.page())));
        return parts.stream()
                .filter(part -> !part.isEmpty())
                .flatMap(part -> Stream.concat(Stream.of(""), part.stream()))
                .skip(1)
                .toList();
    }

    private List<String> resumed() {
        Messages messages = report.messages();
        List<Step> steps = report.outcome().recording().schedule().steps();
        List<String> lines = new ArrayList<>();
        report.outcome().reports().forEach((side, each) -> {
            int first = each.answer().firstStep();
            if (first > 0) {
                lines.add(
                        first == steps.size()
                                ? messages.get("resume.nothingLeft", side.title())
                                : messages.get("resume.at", side.title(), messages.step(steps, first)));
            }
        });
        if (!lines.isEmpty()) {
            report.outcome().sides().stream()
                    .filter(side -> !report.outcome().job().resumes(side))
                    .forEach(side -> lines.add(messages.get("resume.afresh", side.title())));
        }
        return lines;
    }
}
