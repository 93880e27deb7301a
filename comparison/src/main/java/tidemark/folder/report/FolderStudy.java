package tidemark.folder.report;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import tidemark.files.Json;
import tidemark.folder.FolderJob;
import tidemark.folder.RecordLine;
import tidemark.folder.intake.JobFolder;
import tidemark.history.Rows;
import tidemark.history.Schema;
import tidemark.job.Clock;
import tidemark.recording.Origin;
import tidemark.recording.Pace;
import tidemark.recording.Recording;
import tidemark.report.Messages;
import tidemark.report.Story;
import tidemark.report.Study;
import tidemark.run.Outcome;
import tidemark.verdict.Prediction;
import tidemark.verdict.Timing;

/**
 * What the records of a folder's run show by themselves.
 *
 * @param firstRecords of each step
 * @param alwaysNull the columns that no record has a value for, as {@code input.column}
 * @param paces on the native clock, how far the partitions of each stream that is split have come
 */
record FolderStudy(
        JobFolder folder,
        FolderJob job,
        List<List<Arrival>> firstRecords,
        List<String> alwaysNull,
        Map<String, Pace<Origin>> paces)
        implements Study {
    private static final int MOST_RECORDS_OF_ALL_STEPS = 2_000;

    record Arrival(Origin origin, String record) {}

    static FolderStudy of(JobFolder folder, FolderJob job, Recording recording) throws IOException {
        int most = Math.max(
                5,
                Math.min(
                        50,
                        MOST_RECORDS_OF_ALL_STEPS
                                / Math.max(1, recording.schedule().entries().size())));
        List<List<Arrival>> steps = new ArrayList<>();
        recording.schedule().steps().forEach(step -> steps.add(new ArrayList<>()));
        Map<String, List<String>> unseen = new LinkedHashMap<>();
        Map<String, Pace<Origin>> paces = new LinkedHashMap<>();
        recording.partitions().split().keySet().stream()
                .filter(stream -> job.clock() == Clock.NATIVE)
                .forEach(stream ->
                        paces.put(stream, new Pace<>(recording.partitions().of(stream), job.idleness(stream))));
        recording.replay(
                (origin, step, record) -> {
                    Pace<Origin> pace = paces.get(RecordLine.input(record));
                    if (pace != null) {
                        pace.see(step.number(), origin.partition(), RecordLine.time(record), origin);
                    }
                    if (steps.get(step.number()).size() < most) {
                        steps.get(step.number()).add(new Arrival(origin, record));
                    }
                    List<String> columns = unseen.computeIfAbsent(
                            RecordLine.input(record),
                            input -> job.input(input).schema().columns().stream()
                                    .map(Schema.Column::name)
                                    .collect(Collectors.toCollection(ArrayList::new)));
                    if (!columns.isEmpty()) {
                        JsonNode values = Json.exactly(RecordLine.json(record));
                        columns.removeIf(values::hasNonNull);
                    }
                },
                step -> paces.values().forEach(pace -> pace.endStep(step.number())));
        List<String> alwaysNull = new ArrayList<>();
        unseen.forEach((input, columns) -> columns.forEach(column -> alwaysNull.add(input + "." + column)));
        for (Map.Entry<String, Rows> table : recording.layout().readTables(job).entrySet()) {
            List<String> names = table.getValue().schema().names();
            IntStream.range(0, names.size())
                    .filter(at -> table.getValue().list().stream().allMatch(row -> row.get(at) == null))
                    .forEach(at -> alwaysNull.add(table.getKey() + "." + names.get(at)));
        }
        return new FolderStudy(folder, job, steps, alwaysNull, paces);
    }

    @Override
    public Map<Timing, Prediction> predictions() {
        return Map.of();
    }

    @Override
    public Story tell(Outcome outcome, Messages messages) {
        return new FolderStory(this, outcome, messages);
    }
}
