package tidemark.report;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import tidemark.history.Step;
import tidemark.layout.Layout;
import tidemark.recording.Recording;
import tidemark.text.Lists;

/** The one screen that ends a comparison. */
public record Screen(Report report) {
    public List<String> lines(Layout shown) throws IOException {
        Headline headline = new Headline(report);
        List<List<String>> parts = new ArrayList<>();
        parts.add(Lists.join(
                List.of(headline.word() + "  " + headline.verdict(), headline.setting()), headline.aboutModel()));
        parts.add(new DifferenceText(report).lines(shown));
        parts.addAll(report.story().screen());
        parts.add(resumed());
        parts.add(rejected(shown));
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
                                : messages.get("resume.at", side.title(), messages.step(steps.get(first))));
            }
        });
        return lines;
    }

    private List<String> rejected(Layout shown) throws IOException {
        Recording recording = report.outcome().recording();
        String lines = report.messages().count(recording.schedule().rejected(), "line");
        return recording.findRejection(origin -> true).stream()
                .map(first -> report.messages()
                        .get("screen.rejected", lines, shown.rejected(), first.origin(), first.reason()))
                .toList();
    }
}
