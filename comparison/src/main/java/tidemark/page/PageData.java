package tidemark.page;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import tidemark.job.Job;
import tidemark.job.Settings;
import tidemark.model.Timing;
import tidemark.recording.Json;
import tidemark.recording.Schedule;
import tidemark.report.DifferenceText;
import tidemark.report.Headline;
import tidemark.report.Messages;
import tidemark.report.TextTable;
import tidemark.result.BoroughRow;
import tidemark.result.InBatch;
import tidemark.result.StepRow;
import tidemark.result.WindowRow;
import tidemark.run.Outcome;

/** What the page shows of any run. */
final class PageData {
    private static final int MOST_ROWS_OF_ALL_BATCHES = 6_000;
    private static final int MOST_FILE_NAMES = 4;

    private PageData() {}

    static ObjectNode of(Outcome outcome, Messages messages) throws IOException {
        Settings settings = outcome.settings();
        Headline headline = new Headline(outcome, messages);
        ObjectNode root = Json.MAPPER
                .createObjectNode()
                .put("job", settings.job().toString())
                .put("mode", settings.mode().toString())
                .put("clock", settings.clock().toString())
                .put("agrees", outcome.verdict().agrees())
                .put("word", headline.word())
                .put("verdict", headline.verdict())
                .put("setting", headline.setting())
                .put("shownSide", outcome.shownSide().title());
        messages.startingWith("page.", "column.", "count.", "unit.", "accounts.", "why.arrived")
                .forEach(root.putObject("messages")::put);
        new DifferenceText(outcome, messages).lines(Path.of("")).forEach(root.putArray("differences")::add);
        root.put("rejected", outcome.recording().schedule().rejected());
        putSides(root.putArray("sides"), outcome);
        putSteps(root.putArray("steps"), outcome, messages);
        JobSource.put(root.putArray("source"), settings);
        if (settings.job() == Job.LOGS) {
            root.put("alerts", headline.alerts());
            new LogsData(outcome, messages).putInto(root);
        }
        putBatchRows(root, outcome);
        return root;
    }

    private static void putSides(ArrayNode sides, Outcome outcome) {
        outcome.results().forEach((side, results) -> {
            ObjectNode object = sides.addObject()
                    .put("title", side.title())
                    .put("version", outcome.report(side).version())
                    .put("timing", Timing.of(side, outcome.settings().clock()) == Timing.BATCH ? 0 : 1)
                    .putPOJO("accounts", outcome.accounts(side));
            results.steps().stream().map(StepRow::watermark).forEach(object.putArray("watermarks")::add);
        });
    }

    private static void putSteps(ArrayNode steps, Outcome outcome, Messages messages) {
        for (Schedule.Entry entry : outcome.recording().schedule().entries()) {
            List<String> files = entry.files();
            steps.addObject()
                    .put("batch", entry.step().batch())
                    .put("name", messages.step(entry.step()))
                    .put("records", entry.records())
                    .put(
                            "files",
                            files.size() > MOST_FILE_NAMES
                                    ? files.get(0) + " … " + files.get(files.size() - 1)
                                    : String.join(", ", files));
        }
    }

    /** Each batch's borough table or emitted windows, and how many rows it really had. */
    private static void putBatchRows(ObjectNode root, Outcome outcome) {
        int batches = outcome.recording().schedule().batches();
        int most = Math.max(10, MOST_ROWS_OF_ALL_BATCHES / Math.max(1, batches));
        Map<Integer, List<List<Object>>> rows = new HashMap<>();
        for (InBatch<BoroughRow> each : outcome.shown().boroughs()) {
            BoroughRow row = each.row();
            rows.computeIfAbsent(each.batch(), first -> new ArrayList<>())
                    .add(List.of(
                            TextTable.clip(row.borough()),
                            row.trips(),
                            row.revenue().toPlainString()));
        }
        for (InBatch<WindowRow> each : outcome.shown().emitted()) {
            WindowRow row = each.row();
            rows.computeIfAbsent(each.batch(), first -> new ArrayList<>())
                    .add(Arrays.asList(
                            row.key().start(),
                            row.key().end(),
                            TextTable.clip(row.key().endpoint()),
                            row.requests(),
                            row.errors(),
                            row.p95()));
        }
        ArrayNode all = root.putArray("batches");
        for (int batch = 0; batch < batches; batch++) {
            List<List<Object>> table = rows.getOrDefault(batch, List.of());
            all.addObject()
                    .put("total", table.size())
                    .putPOJO("rows", table.subList(Math.max(0, table.size() - most), table.size()));
        }
    }
}
