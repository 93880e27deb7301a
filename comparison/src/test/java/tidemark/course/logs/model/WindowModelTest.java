package tidemark.course.logs.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import tidemark.Fixtures;
import tidemark.collections.Lists;
import tidemark.history.Results;
import tidemark.history.Step;
import tidemark.installation.Installation;
import tidemark.io.Disk;
import tidemark.job.Clock;
import tidemark.job.Side;
import tidemark.runfolder.Partitions;
import tidemark.scenario.Scenario;
import tidemark.scenario.ScenarioFile;
import tidemark.verdict.Prediction;
import tidemark.verdict.Timing;
import tidemark.verdict.Verdict;

/** The model alone, with no engine. */
class WindowModelTest {
    static List<Path> scenarios() throws IOException {
        return Disk.visible(Installation.current().scenarios());
    }

    @ParameterizedTest
    @MethodSource("scenarios")
    void givesWhatEveryScenarioExpects(Path file) throws IOException {
        Scenario scenario = new ScenarioFile(Fixtures.LOGS).read(file);
        Prediction model = run(scenario, Timing.BATCH).prediction();

        assertThat(scenario.terms().expected()).isNotEmpty();
        assertThat(Verdict.of(
                                scenario.job(),
                                Map.of(Side.SPARK, new Results(model.history())),
                                Map.of(Timing.BATCH, model),
                                scenario.terms())
                        .differences())
                .isEmpty();
    }

    @Property(seed = "1", tries = 500)
    void everyRecordIsInAWindowOrLate(@ForAll @IntRange(max = 100_000) int run, @ForAll Timing timing) {
        Scenario scenario = Fixtures.randomScenario(7, run, Clock.NATIVE);
        WindowModel model = run(scenario, timing);
        long counted = WindowRow.sum(WindowRow.of(model.history().result()), WindowRow::requests);

        assertThat(counted).isPositive();
        assertThat(counted + model.late())
                .isEqualTo((long) scenario.events().size()
                        * new LogsSettings(scenario.job().settings()).window().windowsPerRecord());
    }

    @Property(seed = "1", tries = 500)
    void orderWithinAStepChangesNothingOnTheSharedClock(@ForAll @IntRange(max = 100_000) int run, @ForAll long seed) {
        Scenario scenario = Fixtures.randomScenario(7, run, Clock.SHARED);
        assertThat(run(shuffled(scenario, seed), Timing.BATCH).history())
                .isEqualTo(run(scenario, Timing.BATCH).history());
    }

    @Test
    void orderWithinAStepDoesMatterOnTheEventClock() {
        assertThat(IntStream.range(0, 50).mapToObj(run -> Fixtures.randomScenario(7, run, Clock.NATIVE)))
                .anyMatch(scenario -> run(shuffled(scenario, 1), Timing.EVENT).late()
                        != run(scenario, Timing.EVENT).late());
    }

    @ParameterizedTest
    @CsvSource({"0,", "1, 1", "19, 19", "20, 19", "21, 20", "40, 38", "41, 39", "100, 95"})
    void p95IsTheValueOfRankCeilingOfNinetyFivePercent(int latencies, Integer p95) {
        Tally tally = new Tally(new WindowKey(0, 1, "/"), new Step(0, 0));
        tally.add(1, 0, null);
        IntStream.range(0, latencies).forEach(at -> tally.add(1, 0, latencies - at));
        assertThat(tally.row().p95()).isEqualTo(p95);
    }

    private static Scenario shuffled(Scenario scenario, long seed) {
        return scenario.withSteps(scenario.steps().stream()
                .map(step -> {
                    List<Scenario.Event> events = new ArrayList<>(step.events());
                    Collections.shuffle(events, new Random(seed));
                    return new Scenario.Stage(step.idle(), events);
                })
                .toList());
    }

    private static WindowModel run(Scenario scenario, Timing timing) {
        WindowModel model = new WindowModel(
                new LogsSettings(scenario.job().settings()),
                timing,
                scenario.partitions().getOrDefault("logs", List.of()).stream()
                        .map(name -> new Partitions.Partition(name, 0))
                        .toList());
        List<Step> steps = new ArrayList<>();
        for (Scenario.Stage stage : Lists.join(scenario.steps(), List.of(Scenario.Stage.IDLE))) {
            Step step = Step.after(steps, stage.idle());
            steps.add(step);
            stage.events().forEach(event -> model.accept(Line.of(event.origin(), step, event.record())));
            model.endStep(step);
        }
        return model;
    }
}
