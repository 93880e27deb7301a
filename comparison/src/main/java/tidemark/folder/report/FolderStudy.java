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
import tidemark.history.Schema;
import tidemark.history.Step;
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
 * @param unseen for each input, the columns that no record has had a value for
 * @param paces on the native clock, how far the partitions of each stream that is split have come
 */
record FolderStudy(
        JobFolder folder,
        FolderJob job,
        List<List<Arrival>> firstRecords,
        Map<String, List<String>> unseen,
        Map<String, Pace<Origin>> paces)
        implements Study {
    private static final int MOST_RECORDS_OF_ALL_STEPS = 2_000;

    record Arrival(Origin origin, String record) {}

    static FolderStudy of(JobFolder folder, FolderJob job, Recording recording) throws IOException {
        FolderStudy study =
                new FolderStudy(folder, job, new ArrayList<>(), new LinkedHashMap<>(), new LinkedHashMap<>());
        recording.partitions().split().keySet().stream()
                .filter(stream -> job.clock() == Clock.NATIVE)
                .forEach(stream -> study.paces.put(
                        stream, new Pace<>(recording.partitions().of(stream), job.idleness(stream))));
        study.extend(recording);
        recording.layout().readTables(job).forEach((name, table) -> {
            List<String> columns = table.schema().names();
            study.unseen.put(
                    name,
                    IntStream.range(0, columns.size())
                            .filter(at -> table.list().stream().allMatch(row -> row.get(at) == null))
                            .mapToObj(columns::get)
                            .toList());
        });
        return study;
    }

    @Override
    public void extend(Recording longer) throws IOException {
        int steps = longer.schedule().entries().size();
        int most = Math.max(5, Math.min(50, MOST_RECORDS_OF_ALL_STEPS / Math.max(1, steps)));
        int seen = firstRecords.size();
        firstRecords.forEach(records ->
                records.subList(Math.min(most, records.size()), records.size()).clear());
        IntStream.range(seen, steps).forEach(step -> firstRecords.add(new ArrayList<>()));
        longer.replayFrom(
                seen,
                (origin, step, record) -> {
                    see(origin, step, record);
                    if (firstRecords.get(step.number()).size() < most) {
                        firstRecords.get(step.number()).add(new Arrival(origin, record));
                    }
                },
                step -> paces.values().forEach(pace -> pace.endStep(step.number())));
    }

    private void see(Origin origin, Step step, String record) {
        Pace<Origin> pace = paces.get(RecordLine.input(record));
        if (pace != null) {
            pace.see(step.number(), origin.partition(), RecordLine.time(record), origin);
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
    }

    /** As {@code input.column}. */
    List<String> alwaysNull() {
        return unseen.entrySet().stream()
                .flatMap(input -> input.getValue().stream().map(column -> input.getKey() + "." + column))
                .toList();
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
