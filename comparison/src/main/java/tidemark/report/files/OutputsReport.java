package tidemark.report.files;

import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import tidemark.io.Json;
import tidemark.report.Messages;
import tidemark.report.TextTable;
import tidemark.runfolder.Layout;
import tidemark.verdict.Status;

/** The verdict on a job with several outputs: the worst of theirs. Each has its own run folder, with the details. */
public record OutputsReport(String job, List<OutputVerdict> outputs, Messages messages) {
    public record OutputVerdict(String name, Status status, String sentence) {}

    private record Summary(int format, String job, String verdict, Map<String, String> outputs) {}

    public Status status() {
        return outputs.stream().map(OutputVerdict::status).reduce(Status.AGREE, Status::worst);
    }

    public String headline() {
        return messages.get("verdict." + status()) + "  "
                + messages.get(
                        "outputs.agreeing",
                        outputs.stream()
                                .filter(each -> each.status() == Status.AGREE)
                                .count(),
                        outputs.size());
    }

    public List<String> lines(Layout shown) {
        TextTable table = new TextTable(messages, "ll");
        outputs.forEach(each -> table.row(each.name(), messages.get("verdict." + each.status())));
        return Stream.of(
                        List.of(headline()),
                        table.lines(),
                        List.of(messages.get("screen.folder", shown.root(), shown.page())))
                .flatMap(List::stream)
                .toList();
    }

    public void write(Layout layout) throws IOException {
        Map<String, String> verdicts = new LinkedHashMap<>();
        outputs.forEach(each -> verdicts.put(each.name(), each.status().toString()));
        JUnitXml.write(layout.junit(), this);
        Markdown.write(layout, this);
        Json.write(layout.summary(), new Summary(Layout.FORMAT, job, status().toString(), verdicts));
    }
}
