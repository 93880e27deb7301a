package tidemark.run;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import tidemark.errors.Refusal;
import tidemark.explain.time.EventTimes;
import tidemark.explain.trial.Trials;
import tidemark.history.History;
import tidemark.history.Results;
import tidemark.io.Disk;
import tidemark.io.Json;
import tidemark.job.Job;
import tidemark.job.Side;
import tidemark.recording.InputRecord;
import tidemark.recording.Origin;
import tidemark.recording.RecordSample;
import tidemark.recording.Recording;
import tidemark.report.CauseText;
import tidemark.report.Console;
import tidemark.report.Explanation;
import tidemark.report.Messages;
import tidemark.report.rows.HistoryText;
import tidemark.run.job.ComparedJob;
import tidemark.sides.FailureText;
import tidemark.sides.Sides;
import tidemark.storedrun.FinishedRun;
import tidemark.storedrun.Migration;
import tidemark.storedrun.RunFolder;

/**
 * Answers {@code explain} for a job with no model. The histories tell when a row was written. What a record did takes a trial:
 * the sides run again without it, and the rows that change are its doing.
 */
public final class StoredRunExplanation implements Explanation {
    private final FinishedRun run;
    private final ComparedJob compared;
    private final Sides sides;
    private final Console console;
    private final Messages messages;
    private final Recording recording;
    private final Map<Side, Results> results = new LinkedHashMap<>();

    public StoredRunExplanation(FinishedRun run, ComparedJob compared, Sides sides, Console console)
            throws IOException {
        this.run = run;
        this.compared = compared;
        this.sides = sides;
        this.console = console;
        messages = console.messages();
        Job job = compared.job();
        if (run.manifest().format() == 1) {
            throw new Refusal(run.layout().root()
                    + " is in format 1, which has no histories. Bring it up to date with compare --resume.");
        }
        recording = Recording.open(run.layout(), job);
        Migration.apply(run.manifest(), recording);
        for (Side side : sides.engines().sides(job)) {
            if (run.manifest().sides().contains(side.name())) {
                results.put(side, run.layout().of(side).read(job));
            }
        }
        if (results.isEmpty()) {
            throw new Refusal("None of the job's sides ran in " + run.layout().root() + ". Its sides were: "
                    + String.join(", ", run.manifest().sides()) + ".");
        }
    }

    /** With the causes as the run told them. */
    @Override
    public List<String> overview() throws IOException {
        List<String> lines = new ArrayList<>(text(origin -> false).sides());
        for (JsonNode cause : run.summary().path("causes")) {
            lines.addAll(Json.MAPPER.treeToValue(cause, CauseText.Told.class).text(messages));
        }
        lines.add(messages.get("explain.hintRows"));
        return lines;
    }

    @Override
    public List<String> rows(@Nullable String time, Map<String, String> values) throws IOException {
        return text(origin -> false).rows(time, values);
    }

    @Override
    public List<String> line(Origin given) throws IOException {
        Origin origin = recording.resolve(given);
        HistoryText text = text(origin::isAt);
        List<InputRecord> found = text.times().records().stream()
                .filter(record -> record.origin().isAt(origin))
                .toList();
        if (found.isEmpty()) {
            return List.of(messages.get("explain.rejected", origin, messages.reason(recording.whyRejected(origin))));
        }
        return text.record(found, without(origin));
    }

    /** The rows of each side whose code is still that of the run. */
    private Map<Side, History> without(Origin origin) throws IOException {
        console.note(messages.get("explain.trial", origin));
        List<Side> ran = List.copyOf(results.keySet());
        Path scratch = Files.createTempDirectory("explain");
        try (RunFolder folder = RunFolder.claim(scratch)) {
            Job job = compared.outputs(sides, ran, folder).get(0).job();
            Trials.Records others = (step, taker) -> recording.replay(step, (own, same, line) -> {
                if (!own.isAt(origin)) {
                    taker.read(own, same, line);
                }
            });
            Trials.Trial trial = new Trials(sides, recording, folder.layout().draft())
                    .runAll(job, ran, others, recording.schedule().entries().size());
            if (trial.failure() != null) {
                throw new Refusal("Without that record, " + trial.failure().withoutLog());
            }
            Map<Side, History> histories = new HashMap<>();
            trial.results().forEach((side, own) -> {
                if (run.summary()
                        .path("sides")
                        .path(side.name())
                        .path("code")
                        .asText()
                        .equals(trial.code().get(side))) {
                    histories.put(side, own.history());
                }
            });
            return histories;
        } catch (Refusal failure) {
            // Its log is about to go with the folder.
            throw new Refusal(FailureText.withoutLog(failure), failure);
        } finally {
            Disk.delete(scratch);
        }
    }

    /** Of a small run it has every record, and of a large one a sample and those that are asked about. */
    private HistoryText text(Predicate<Origin> asked) throws IOException {
        RecordSample sample = new RecordSample(recording.job());
        List<InputRecord> records = new ArrayList<>();
        boolean small = recording.schedule().records() <= 50_000;
        recording.replay(
                (origin, step, line) -> {
                    InputRecord record = sample.see(origin, step, line);
                    if (small || asked.test(origin)) {
                        records.add(record);
                    }
                },
                step -> sample.endStep());
        return new HistoryText(
                recording, results, new EventTimes(recording.job(), sample.with(records), results), messages);
    }
}
