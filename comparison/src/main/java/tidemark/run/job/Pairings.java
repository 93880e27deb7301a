package tidemark.run.job;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tidemark.errors.Refusal;
import tidemark.history.Description;
import tidemark.history.Flattening;
import tidemark.history.JsonOutput;
import tidemark.job.Job;
import tidemark.job.Mode;
import tidemark.job.Pairing;
import tidemark.job.Side;
import tidemark.notation.Names;
import tidemark.program.SourceNames;
import tidemark.rows.Schema;
import tidemark.runfolder.Layout;

/** Finds which outputs of the sides are the same one. They pair by name, and one on each side whatever its name. */
public final class Pairings {
    private final Job job;
    private final Map<Side, Description> sides;

    /** Each has the place of its output on every side that has it. */
    private final List<Map<Side, Integer>> groups = new ArrayList<>();

    private Pairings(Job job, Map<Side, Description> sides) {
        this.job = job;
        this.sides = sides;
    }

    /** The job once for each output, or for the one that it names. */
    public static List<Job> of(Job job, Map<Side, Description> sides) {
        return new Pairings(job, sides).jobs();
    }

    private List<Job> jobs() {
        boolean oneEach =
                sides.values().stream().allMatch(side -> side.outputs().size() == 1);
        sides.forEach(
                (side, own) -> IntStream.range(0, own.outputs().size()).forEach(place -> join(side, place, oneEach)));
        Map<String, Map<Side, Integer>> named = new LinkedHashMap<>();
        groups.forEach(group -> named.put(freeName(group, named.keySet()), group));
        String asked = job.output().name();
        if (asked == null) {
            return named.entrySet().stream()
                    .map(each -> paired(each.getKey(), each.getValue()))
                    .toList();
        }
        Map<Side, Integer> group = Stream.concat(
                        Stream.ofNullable(named.get(asked)), groups.stream().filter(each -> goesBy(each, asked)))
                .findFirst()
                .orElseThrow(() -> new Refusal("No side has an output named '" + asked + "'. Choose from: "
                        + String.join(", ", named.keySet()) + "."));
        // A side's only output, which pairs with no other, can only be meant as this one.
        groups.stream()
                .filter(other -> other.size() == 1)
                .flatMap(other -> other.keySet().stream())
                .filter(side -> outputs(side).size() == 1)
                .toList()
                .forEach(side -> group.put(side, 0));
        return List.of(paired(asked, group));
    }

    private void join(Side side, int place, boolean oneEach) {
        Stream<Map<Side, Integer>> fitting = oneEach
                ? groups.stream()
                : outputs(side).get(place).names().stream()
                        .flatMap(name -> groups.stream().filter(group -> goesBy(group, name)));
        Map<Side, Integer> group =
                fitting.filter(each -> !each.containsKey(side)).findFirst().orElseGet(LinkedHashMap::new);
        if (group.isEmpty()) {
            groups.add(group);
        }
        group.put(side, place);
    }

    private boolean goesBy(Map<Side, Integer> group, String name) {
        return names(group).anyMatch(own -> SourceNames.plain(own).equalsIgnoreCase(SourceNames.plain(name)));
    }

    private Stream<String> names(Map<Side, Integer> group) {
        return group.keySet().stream().flatMap(side -> output(group, side).names().stream());
    }

    /** It is also the name of a folder in the run, beside the sides' own. */
    private String freeName(Map<Side, Integer> group, Set<String> taken) {
        List<String> names = names(group).toList();
        String name = names.stream()
                .max(Comparator.comparingInt(each -> Collections.frequency(names, each)))
                .orElse("query")
                .replaceAll("[^\\w-]", "_");
        List<String> others = Stream.of(
                        taken.stream(),
                        job.sides().stream().map(Side::name),
                        new Layout(Path.of("")).folderNames().stream())
                .flatMap(each -> each)
                .toList();
        return IntStream.iterate(1, copy -> copy + 1)
                .mapToObj(copy -> copy == 1 ? name : name + "-" + copy)
                .filter(free -> others.stream().noneMatch(free::equalsIgnoreCase))
                .findFirst()
                .orElseThrow();
    }

    private Job paired(String name, Map<Side, Integer> group) {
        Map<String, Integer> places = new HashMap<>();
        group.forEach((side, place) -> places.put(side.name(), place));
        Mode mode = mode(name, group);
        Schema columns = columns(group);
        Pairing pairing = new Pairing(
                name,
                places,
                sides.keySet().stream().filter(side -> !group.containsKey(side)).toList(),
                mode,
                columns);
        return job.with(job.output().paired(pairing, key(group, columns)));
    }

    private Mode mode(String name, Map<Side, Integer> group) {
        Map<String, Side> modes = new TreeMap<>();
        group.keySet().forEach(side -> modes.putIfAbsent(output(group, side).mode(), side));
        modes.remove("");
        if (modes.size() > 1 && job.output().mode() == null) {
            throw new Refusal("The sides write " + name + " in different modes: "
                    + modes.entrySet().stream()
                            .map(each -> each.getValue() + " in " + each.getKey())
                            .collect(Collectors.joining(", "))
                    + ". To run them in one, give 'mode' in job.yaml.");
        }
        return modes.isEmpty()
                ? Mode.APPEND
                : Names.parse(Mode.class, modes.keySet().iterator().next());
    }

    /** Those of a side that names its own. One column of text may be JSON, so it is taken last, and not as Kafka names it. */
    private Schema columns(Map<Side, Integer> group) {
        return group.keySet().stream()
                .map(side -> new Flattening(output(group, side).columns())
                        .schema()
                        .renamed(job.rules().renamed(side)))
                .filter(columns -> !columns.isTuple()
                        && !(JsonOutput.mayBe(columns) && columns.find("value").isPresent()))
                .min(Comparator.comparing(JsonOutput::mayBe))
                .orElse(new Schema(List.of()));
    }

    /** That of {@code job.yaml} holds for each output that has its columns. Spark's comes before a sink's, which may be the fault. */
    private List<String> key(Map<Side, Integer> group, Schema columns) {
        if (!job.key().isEmpty() && (groups.size() == 1 || columns.names().containsAll(job.key()))) {
            return job.key();
        }
        return group.keySet().stream()
                .map(side -> output(group, side).key().stream()
                        .map(name -> job.rules().renamed(side).getOrDefault(name, name))
                        .flatMap(name -> fields(name, columns))
                        .toList())
                .filter(key -> !key.isEmpty())
                .findFirst()
                .orElse(List.of());
    }

    /** Those that a nested column has become, or else itself. */
    private static Stream<String> fields(String name, Schema columns) {
        List<String> fields = columns.names().stream()
                .filter(each -> each.startsWith(name + "_"))
                .toList();
        return fields.isEmpty() || columns.find(name).isPresent() ? Stream.of(name) : fields.stream();
    }

    private Description.Output output(Map<Side, Integer> group, Side side) {
        return outputs(side).get(requireNonNull(group.get(side)));
    }

    private List<Description.Output> outputs(Side side) {
        return requireNonNull(sides.get(side)).outputs();
    }
}
