package tidemark.scenario.hunt;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tidemark.Fixtures;
import tidemark.JobFolders;
import tidemark.job.Clock;
import tidemark.logs.LogFormat;
import tidemark.logs.Request;
import tidemark.run.job.ComparedJob;
import tidemark.scenario.Events;
import tidemark.scenario.Scenario;
import tidemark.scenario.ScenarioFile;
import tidemark.scenario.ScenarioWriter;

class SchedulesTest {
    @TempDir
    Path folder;

    @Test
    void theyHaveWhatASampleInOrderLacksAndSurviveAScenarioFile() throws IOException {
        ComparedJob job = ComparedJob.of(JobFolders.read(JobFolders.write(
                folder,
                "spark.sql",
                "",
                "a.jsonl",
                "{\"id\": 1, \"note\": \"a: \\u2028 # \\\"\", \"ts\": \"2024-01-15T08:00:00Z\"}",
                "b.jsonl",
                "{\"a_id\": 900, \"ts\": \"2024-01-15T08:00:00Z\"}",
                "job.yaml",
                "inputs: {a: {path: a.jsonl, time: ts, watermark: 2m}, b: {path: b.jsonl, time: ts, watermark: 2m}}")));
        Schedules schedules = new Schedules(job, 1, Clock.NATIVE, null, Map.of());
        List<Scenario> all =
                IntStream.range(0, 20).mapToObj(run -> schedules.make(run, 1)).toList();
        List<List<Events.Facts>> facts = all.stream()
                .map(each -> each.events().stream()
                        .map(event -> new Events(job).facts(event.record()))
                        .toList())
                .toList();

        assertThat(all)
                .anyMatch(each -> each.steps().contains(Scenario.Stage.IDLE))
                .anyMatch(
                        each -> Set.copyOf(each.events()).size() < each.events().size());
        assertThat(facts)
                .anyMatch(each ->
                        each.stream().anyMatch(late -> late.time() < each.get(0).time() - 120_000));
        assertThat(facts.stream().flatMap(List::stream))
                .anyMatch(each -> each.time() % 60_000 == 0)
                .anyMatch(each -> each.time() % 60_000 == 59_999)
                .anyMatch(each -> each.values().containsValue(null))
                .anyMatch(each -> Long.valueOf(1).equals(each.values().get("a_id")));

        Path file = folder.resolve("elsewhere/found.yaml");
        new ScenarioWriter(all.get(3)).write(file);
        Scenario read = new ScenarioFile(Fixtures.JOBS.ofScenario(file)).read(file);
        assertThat(read.events())
                .map(Scenario.Event::record)
                .isEqualTo(
                        all.get(3).events().stream().map(Scenario.Event::record).toList());
        assertThat(read.job()).isEqualTo(all.get(3).job());
    }

    @Test
    void schedulesThatShareARunHaveKeysOfTheirOwnAndOnlyTheFirstMovesTheWatermark() throws IOException {
        Schedules schedules = new Schedules(Fixtures.LOGS, 1, Clock.SHARED, null, Map.of());
        assertThat(schedules.mostIn(19)).isEqualTo(1);
        assertThat(schedules.mostIn(20)).isEqualTo(8);
        assertThat(schedules.inRuns(50)).isEqualTo(260);

        // In these runs the first schedule's endpoints have no digit, and no value is null.
        for (int run = 24; run < 200; run += 8) {
            Map<String, Long> latest = new HashMap<>();
            for (Scenario.Stage step : schedules.make(run, 8).steps()) {
                for (Scenario.Event event : step.events()) {
                    Request request = LogFormat.read(event.record());
                    latest.merge(request.endpoint().replaceAll("\\D", ""), request.time(), Math::max);
                }
                assertThat(latest).hasSize(8).containsEntry("", Collections.max(latest.values()));
            }
        }
    }

    @Test
    void theyShareARunOnlyOnTheSharedClockAndByAKeyThatTheInputHas() throws IOException {
        assertThat(mostInARun("[customer]", 12, Clock.SHARED)).isEqualTo(4);
        assertThat(mostInARun("[customer]", 5, Clock.SHARED)).isEqualTo(1);
        assertThat(mostInARun("[customer]", 12, Clock.NATIVE)).isEqualTo(1);
        assertThat(mostInARun("[ts, region]", 12, Clock.SHARED)).isEqualTo(1);
    }

    private int mostInARun(String key, int customers, Clock clock) throws IOException {
        String orders = IntStream.range(0, 24)
                .mapToObj(at -> "%d,2024-01-15T08:00:%02dZ\n".formatted(at % customers, at))
                .collect(Collectors.joining("", "customer,ts\n", ""));
        ComparedJob job = ComparedJob.of(JobFolders.read(JobFolders.write(
                folder,
                "spark.sql",
                "",
                "orders.csv",
                orders,
                "job.yaml",
                "inputs: {orders: {path: orders.csv, time: ts, watermark: 2m}}\nkey: " + key)));
        return new Schedules(job, 1, clock, null, Map.of()).mostIn(20);
    }
}
