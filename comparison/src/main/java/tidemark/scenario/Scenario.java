package tidemark.scenario;

import java.util.List;
import tidemark.format.Request;
import tidemark.job.Clock;
import tidemark.job.Settings;
import tidemark.verdict.Expectation;

/** A small schedule of log events, with what it should give on the shared clock. */
public record Scenario(String title, String teaches, Settings settings, List<Stage> steps, Expectation expectation) {
    /** An event, and the line of the file that it stands on. */
    public record Event(long line, Request request) {}

    /** A batch of events, which may be none, or an idle step. */
    public record Stage(boolean idle, List<Event> events) {
        public static final Stage IDLE = new Stage(true, List.of());
    }

    public List<Event> events() {
        return steps.stream().flatMap(step -> step.events().stream()).toList();
    }

    public Scenario withSteps(List<Stage> other) {
        return new Scenario(title, teaches, settings, other, expectation);
    }

    /** What a file expects is about the shared clock, and is not asked of another. */
    public Scenario onClock(Clock clock) {
        return new Scenario(
                title,
                teaches,
                settings.withClock(clock),
                steps,
                clock == Clock.SHARED ? expectation : Expectation.NONE);
    }
}
