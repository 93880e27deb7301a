package tidemark.scenario;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import tidemark.job.Job;
import tidemark.recording.Batch;
import tidemark.recording.Origin;
import tidemark.recording.Recorder;
import tidemark.recording.Recording;
import tidemark.run.job.ComparedJob;
import tidemark.runfolder.Layout;
import tidemark.verdict.Terms;

/**
 * A small schedule of a job's records, with what it should give on its own clock.
 *
 * @param partitions those that are declared for each stream, with or without events
 */
public record Scenario(
        String title,
        String teaches,
        ComparedJob compared,
        Map<String, List<String>> partitions,
        List<Stage> steps,
        Terms terms) {
    /** A record as a step file holds it, and the line that it came from. */
    public record Event(Origin origin, String record) {
        private static final Origin NOWHERE = new Origin("made up", 0);

        public Event(String record) {
            this(NOWHERE, record);
        }

        public boolean isMadeUp() {
            return origin.isAt(NOWHERE);
        }

        Event in(String partition) {
            return new Event(origin.in(partition), record);
        }
    }

    /** A batch of events, which may be none, or an idle step. */
    public record Stage(boolean idle, List<Event> events) {
        public static final Stage IDLE = new Stage(true, List.of());
    }

    public Job job() {
        return compared.job();
    }

    public static Scenario hunted(ComparedJob compared, List<Stage> steps, long seed, int run) {
        Job job = compared.job();
        return new Scenario(
                "Found by a hunt on the " + job.clock() + " clock, with seed " + seed + " in run " + run,
                "",
                compared,
                Map.of(),
                steps,
                Terms.of(job, List.of()));
    }

    /** All the steps of a run, each record with its origin. */
    public static Scenario of(String title, ComparedJob compared, Recording recording) throws IOException {
        List<Stage> steps = new ArrayList<>();
        List<Event> events = new ArrayList<>();
        recording.replay((origin, step, record) -> events.add(new Event(origin, record)), step -> {
            steps.add(new Stage(step.idle(), List.copyOf(events)));
            events.clear();
        });
        return new Scenario(
                title, "", compared, recording.partitions().split(), steps, Terms.of(recording.job(), List.of()));
    }

    public List<Event> events() {
        return steps.stream().flatMap(step -> step.events().stream()).toList();
    }

    public Recorder record(Layout layout) throws IOException {
        Recorder recorder = new Recorder(Recording.open(layout, job()));
        partitions.forEach((stream, names) -> names.forEach(name -> recorder.declare(stream, name)));
        for (Stage step : steps) {
            if (step.idle()) {
                recorder.idle();
                continue;
            }
            try (Batch batch = recorder.batch()) {
                for (Event event : step.events()) {
                    batch.from(event.origin().file());
                    batch.accept(
                            event.origin().line(),
                            event.record(),
                            event.origin().partition());
                }
            }
        }
        recorder.finish();
        return recorder;
    }

    /** The same, with its own settings, for one output of its job(). */
    public Scenario of(ComparedJob output) {
        return output.job().pairing().isEmpty()
                ? this
                : new Scenario(title, teaches, output.with(job().settings()), partitions, steps, terms);
    }

    public Scenario titled(String other) {
        return new Scenario(other, teaches, compared, partitions, steps, terms);
    }

    public Scenario withSteps(List<Stage> other) {
        return new Scenario(title, teaches, compared, partitions, other, terms);
    }

    /** Deals each stream's events among so many partitions, unevenly, so that some are slow and some silent. */
    public Scenario split(int count, Random random) {
        List<String> names = IntStream.range(0, count)
                .mapToObj(at -> Character.toString('a' + at))
                .toList();
        Map<String, List<String>> all = new LinkedHashMap<>();
        job().streams().stream()
                .filter(stream -> count > 1 && !job().splitsByValue(stream))
                .forEach(stream -> all.put(stream, names));
        return placed(
                all,
                event -> all.containsKey(job().streamOf(event.record()))
                        ? names.get(Math.min(random.nextInt(count), random.nextInt(2 * count)))
                        : "");
    }

    public Scenario unsplit() {
        return placed(Map.of(), event -> "");
    }

    public Scenario withoutSilentPartitions() {
        Set<List<String>> heard = events().stream()
                .map(event ->
                        List.of(job().streamOf(event.record()), event.origin().partition()))
                .collect(Collectors.toSet());
        Map<String, List<String>> kept = new LinkedHashMap<>(partitions);
        kept.replaceAll((stream, names) -> names.stream()
                .filter(name -> heard.contains(List.of(stream, name)))
                .toList());
        kept.values().removeIf(List::isEmpty);
        return placed(kept, event -> event.origin().partition());
    }

    private Scenario placed(Map<String, List<String>> declared, Function<Event, String> partition) {
        return new Scenario(
                title,
                teaches,
                compared,
                declared,
                steps.stream()
                        .map(step -> new Stage(
                                step.idle(),
                                step.events().stream()
                                        .map(event -> event.in(partition.apply(event)))
                                        .toList()))
                        .toList(),
                terms);
    }

    /** The same steps, with the events whose places among all pass the test. */
    public Scenario keeping(IntPredicate place) {
        int[] at = {0};
        return withSteps(steps.stream()
                .map(step -> new Stage(
                        step.idle(),
                        step.events().stream()
                                .filter(event -> place.test(at[0]++))
                                .toList()))
                .toList());
    }

    /** What a file expects is about its own clock and idleness, and is not asked of others. */
    public Scenario with(Map<String, String> changed) {
        Map<String, String> settings = new HashMap<>(job().settings());
        settings.putAll(changed);
        ComparedJob other = compared.with(settings);
        return other.job().settings().equals(job().settings())
                ? this
                : new Scenario(
                        title, teaches, other, partitions, steps, new Terms(terms.strictness(), List.of(), false));
    }
}
