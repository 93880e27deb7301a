package tidemark.scenario.hunt;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import tidemark.Fixtures;
import tidemark.course.logs.report.EventText;
import tidemark.intake.formats.Unreadable;
import tidemark.logs.LogFormat;
import tidemark.scenario.Events;
import tidemark.scenario.Scenario;
import tidemark.verdict.Terms;

class ShrinkerTest {
    private static final Events LOGS = new Events(Fixtures.LOGS);

    @Test
    void leavesOnlyWhatTheFailureNeedsAndMakesItPlain() throws Exception {
        Scenario large = scenario(
                stage("08:00:01 /a 500 7", "08:00:10.400 /b 503 9"),
                Scenario.Stage.IDLE,
                stage("08:00:02"),
                stage("08:00:03", "08:00:20.600 /c 404 1"));

        Scenario smallest = Shrinker.shrink(large, LOGS.simplifications(), candidate -> {
            List<String> events = events(candidate);
            return events.stream().anyMatch(event -> event.matches("08:00:10.* /b.*"))
                    && events.stream().anyMatch(event -> event.startsWith("08:00:2"));
        });

        assertThat(smallest.steps()).hasSize(1);
        assertThat(events(smallest)).containsExactly("08:00:10 /b", "08:00:21");
    }

    @Test
    void keepsThePauseThatTheFailureNeeds() throws Exception {
        Scenario large =
                scenario(stage("08:00:01", "08:00:02"), Scenario.Stage.IDLE, Scenario.Stage.IDLE, stage("08:00:03"));

        Scenario smallest =
                Shrinker.shrink(large, List.of(), candidate -> candidate.steps().contains(Scenario.Stage.IDLE));

        assertThat(smallest.steps()).hasSize(2).containsOnlyOnce(Scenario.Stage.IDLE);
        assertThat(smallest.events()).hasSize(1);
    }

    @Test
    void findsThreeEventsAmongManyInFewTrials() throws Exception {
        Scenario large = scenario(IntStream.range(0, 10)
                .mapToObj(step -> new Scenario.Stage(
                        false,
                        IntStream.range(0, 2_000)
                                .mapToObj(at -> new Scenario.Event(step + "-" + at))
                                .toList()))
                .toArray(Scenario.Stage[]::new));
        List<String> needed = List.of("1-77", "4-1999", "8-1000");
        AtomicInteger trials = new AtomicInteger();

        Scenario smallest = Shrinker.shrink(large, List.of(), candidate -> {
            trials.incrementAndGet();
            return candidate.events().stream()
                    .map(Scenario.Event::record)
                    .toList()
                    .containsAll(needed);
        });

        assertThat(smallest.events()).map(Scenario.Event::record).isEqualTo(needed);
        assertThat(trials).hasValueLessThan(100);
    }

    private static List<String> events(Scenario scenario) {
        return scenario.events().stream()
                .map(event -> LOGS.write(new Events.Placed(event.record(), "")))
                .toList();
    }

    private static Scenario scenario(Scenario.Stage... steps) {
        return new Scenario("", "", Fixtures.LOGS, Map.of(), List.of(steps), Terms.of(Fixtures.LOGS.job(), List.of()));
    }

    private static Scenario.Stage stage(String... events) throws Unreadable {
        List<Scenario.Event> records = new ArrayList<>();
        for (String event : events) {
            records.add(new Scenario.Event(LogFormat.write(EventText.parse(event))));
        }
        return new Scenario.Stage(false, records);
    }
}
