package tidemark.course.logs.scenario;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import tidemark.course.logs.report.EventText;
import tidemark.job.Clock;
import tidemark.job.Idleness;
import tidemark.logs.LogFormat;
import tidemark.logs.LogsJob;
import tidemark.logs.Request;
import tidemark.notation.Times;
import tidemark.scenario.Scenario;
import tidemark.simulator.Simulator;

/**
 * Seeded schedules that crowd the boundaries. Windows, delays and times all lie on one coarse grid, so that events
 * meet window ends, watermarks and each other exactly, or miss them by a millisecond.
 */
public final class RandomScenarios {
    private static final long START = Times.parseIso(EventText.DAY + "T08:00:00Z");
    private static final long GRID = 5_000;

    private static final List<String> SHAPES = List.of(
            "tumbling:10s append",
            "session:10s append",
            "sliding:30s/10s append",
            "tumbling:10s update",
            "session:15s append",
            "sliding:20s/10s update",
            "tumbling:15s complete",
            "sliding:15s/5s append",
            "session:5s append",
            "sliding:20s/10s complete");
    private static final List<String> DELAYS = List.of("0s", "0s", "1ms", "5s", "10s", "20s");
    private static final List<String> ENDPOINTS = List.of("/", "/", "/", "/b", "/c");
    private static final List<Integer> STATUSES = List.of(200, 200, 499, 500, 503);
    private static final List<String> IDLENESS = List.of("never", "never", "1", "2", "3");
    private static final List<Integer> NUDGES = List.of(-1, 0, 0, 0, 1);

    private RandomScenarios() {}

    /** The shapes take turns, so that even a short hunt covers every window and mode. */
    public static Scenario make(long seed, int run, Clock clock) {
        Random random = Simulator.random(seed, run);
        List<String> shapes = SHAPES.stream()
                .filter(shape -> clock != Clock.TEXTBOOK || shape.endsWith("append"))
                .toList();
        String[] shape = shapes.get(run % shapes.size()).split(" ", -1);
        LogsJob settings = new LogsJob(Map.of(
                "window", shape[0], "mode", shape[1], "watermark", pick(random, DELAYS), "clock", clock.toString()));

        List<Scenario.Stage> steps = new ArrayList<>();
        int now = 0;
        for (int batch = 2 + random.nextInt(4); batch > 0; batch--) {
            List<Scenario.Event> events = new ArrayList<>();
            for (int event = random.nextInt(6) + (steps.isEmpty() ? 1 : 0); event > 0; event--) {
                now += random.nextInt(3);
                int behind = random.nextInt(5) < 2 ? 1 + random.nextInt(8) : 0;
                long time = START + (now - behind) * GRID + pick(random, NUDGES);
                Integer latency = random.nextInt(8) == 0 ? null : 10 * random.nextInt(20);
                events.add(new Scenario.Event(
                        LogFormat.write(new Request(time, pick(random, ENDPOINTS), pick(random, STATUSES), latency))));
            }
            steps.add(new Scenario.Stage(false, events));
            if (random.nextInt(5) < 2) {
                steps.add(Scenario.Stage.IDLE);
            }
        }
        Scenario whole = Scenario.hunted(settings, steps, seed, run);
        // The first round of shapes has no partitions, the second has, and so on.
        return run / shapes.size() % 2 == 0
                ? whole
                : whole.split(2 + random.nextInt(2), random).with(Map.of(Idleness.SETTING, pick(random, IDLENESS)));
    }

    private static <T> T pick(Random random, List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
