package tidemark.scenario;

import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import tidemark.job.Clock;
import tidemark.job.Job;
import tidemark.layout.Layout;
import tidemark.recording.Recorder;
import tidemark.recording.Recording;
import tidemark.verdict.Expected;

/** A small schedule of a job's records, with what it should give on the shared clock. */
public record Scenario(String title, String teaches, Job job, List<Stage> steps, List<Expected> expected) {
    /** A record as a step file holds it, and the line of the scenario that it stands on. */
    public record Event(long line, String record) {}

    /** A batch of events, which may be none, or an idle step. */
    public record Stage(boolean idle, List<Event> events) {
        public static final Stage IDLE = new Stage(true, List.of());
    }

    public List<Event> events() {
        return steps.stream().flatMap(step -> step.events().stream()).toList();
    }

    /** Writes the steps, as coming from a file of this name. */
    public Recorder record(Layout layout, String file) throws IOException {
        Recorder recorder = new Recorder(Recording.open(layout, job));
        for (Stage step : steps) {
            if (step.idle()) {
                recorder.idle();
                continue;
            }
            try (Recorder.Batch batch = recorder.batch(false)) {
                batch.from(file);
                for (Event event : step.events()) {
                    batch.accept(event.line(), event.record());
                }
            }
        }
        recorder.finish();
        return recorder;
    }

    public Scenario withSteps(List<Stage> other) {
        return new Scenario(title, teaches, job, other, expected);
    }

    /** What a file expects is about the shared clock, and is not asked of another. */
    public Scenario onClock(Clock clock) {
        Map<String, String> settings = new HashMap<>(job.settings());
        settings.put("clock", clock.toString());
        return new Scenario(title, teaches, job.with(settings), steps, clock == Clock.SHARED ? expected : List.of());
    }
}
