package tidemark.course.logs.check;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tidemark.errors.Refusal;
import tidemark.intake.files.SparkLog;
import tidemark.io.Disk;
import tidemark.recording.Schedule;

/**
 * What can be known of a job's batches.
 *
 * @param candidates the groupings to try, the likeliest first
 * @param certain whether the job had that first one for sure
 */
record Batches(List<Grouping> candidates, boolean certain) {
    private static final int LARGEST_TRIED = 30;

    /** For a job that is known to have had the first. */
    Batches known() {
        return new Batches(candidates.subList(0, 1), true);
    }

    /** Spark takes files by date, and users expect them by name. */
    static Batches ofFiles(List<Path> files, int perBatch, boolean pauses) {
        List<Integer> byName = Grouping.inOrder(files.size());
        List<Integer> byDate = byName.stream()
                .sorted(Comparator.comparingLong(at -> files.get(at).toFile().lastModified()))
                .toList();
        return guessed(Grouping.even(byName, perBatch, pauses), List.of(byName, byDate));
    }

    /** The batches of a schedule. Only Tidemark merges files, so merged ones can have been grouped in no other way. */
    static Batches recorded(Schedule schedule, boolean merged) {
        Grouping recorded = Grouping.finishing(
                schedule.steps().stream()
                        .map(step -> Stream.ofNullable(step.batch()).toList())
                        .toList(),
                schedule.batches());
        return merged
                ? new Batches(List.of(recorded), true)
                : guessed(recorded, List.of(Grouping.inOrder(schedule.batches())));
    }

    /** In any of these orders, a batch may hold any number of files. */
    private static Batches guessed(Grouping asked, List<List<Integer>> orders) {
        Set<Grouping> groupings = new LinkedHashSet<>(List.of(asked));
        for (List<Integer> order : orders) {
            IntStream.concat(
                            IntStream.rangeClosed(1, Math.min(LARGEST_TRIED, order.size())), IntStream.of(order.size()))
                    .forEach(size -> Stream.of(false, true)
                            .forEach(pauses -> groupings.add(Grouping.even(order, size, pauses))));
        }
        return new Batches(List.copyOf(groupings), false);
    }

    /**
     * Reads a Spark checkpoint. It lists every file for good, but keeps the offsets of its last 100 batches only. Of
     * the batches without data before those, which move the watermark, it still tells the number, and not the places.
     */
    static Batches of(Path checkpoint, List<String> names) throws IOException {
        List<Path> sources = Disk.visible(checkpoint.resolve("sources"));
        SortedMap<Long, Long> offsets = new TreeMap<>();
        SparkLog.entries(checkpoint.resolve("offsets"))
                .forEach((batch, objects) -> objects.stream()
                        .filter(object -> object.has("logOffset"))
                        .forEach(object ->
                                offsets.put(batch, object.get("logOffset").asLong())));
        if (sources.size() != 1 || offsets.isEmpty()) {
            throw new Refusal(checkpoint + " is not the checkpoint of a Spark query on one folder of files: it needs"
                    + " offsets, and one folder in sources.");
        }
        Map<Long, Set<Integer>> listings = new HashMap<>();
        SparkLog.entries(sources.get(0)).values().stream()
                .flatMap(List::stream)
                .forEach(file -> listings.computeIfAbsent(file.path("batchId").asLong(), first -> new LinkedHashSet<>())
                        .add(place(SparkLog.path(file), names)));
        long oldest = requireNonNull(offsets.get(offsets.firstKey()));
        long pauses = offsets.firstKey() - oldest;
        List<Grouping> candidates = new ArrayList<>();
        for (long paused : new long[] {pauses, oldest + 1, 0}) {
            List<List<Integer>> steps = new ArrayList<>();
            long listed = -1;
            for (long upTo : offsets.values()) {
                if (upTo == listed) {
                    steps.add(List.of());
                }
                while (listed < upTo) {
                    Set<Integer> files = listings.get(++listed);
                    if (files == null) {
                        throw new Refusal(
                                checkpoint + " is damaged: " + sources.get(0) + " lacks batch " + listed + ".");
                    }
                    steps.add(List.copyOf(files));
                    if (listed < paused) {
                        steps.add(List.of());
                    }
                }
            }
            candidates.add(Grouping.finishing(steps, names.size()));
        }
        boolean certain = pauses == 0 || pauses > oldest;
        return new Batches(certain ? candidates.subList(0, 1) : candidates, certain);
    }

    /** The job may have read the input in another place, so a file is known by the end of its path. */
    private static int place(String path, List<String> names) {
        for (int slash = path.indexOf('/'); slash >= 0; slash = path.indexOf('/', slash + 1)) {
            int place = names.indexOf(path.substring(slash + 1));
            if (place >= 0) {
                return place;
            }
        }
        throw new Refusal("The checkpoint says that the job read " + path + ", which is not in --input.");
    }
}
