package tidemark.hunt;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tidemark.scenario.Scenario;

/** Makes a failing scenario smaller until no step or event can go, and none can be made plainer. */
public final class Shrinker {
    public interface Trial {
        boolean fails(Scenario scenario) throws IOException;
    }

    private interface Move extends Function<List<Scenario.Stage>, List<List<Scenario.Stage>>> {}

    private Shrinker() {}

    /** The simplifications are ways to make a record plainer, the boldest first. */
    public static Scenario shrink(Scenario failing, List<UnaryOperator<String>> simplifications, Trial trial)
            throws IOException {
        List<Move> moves = new ArrayList<>(List.of(
                Shrinker::withoutAStep,
                steps -> withAnEvent(steps, event -> List.of()),
                Shrinker::withTwoBatchesJoined));
        simplifications.forEach(plainer -> moves.add(steps ->
                withAnEvent(steps, event -> List.of(new Scenario.Event(event.line(), plainer.apply(event.record()))))));
        Set<List<Scenario.Stage>> passed = new HashSet<>();
        Scenario smallest = failing;
        Scenario before;
        do {
            before = smallest;
            for (Move move : moves) {
                // After a success the same position holds the next candidate, so earlier ones are not tried again yet.
                List<List<Scenario.Stage>> candidates = move.apply(smallest.steps());
                for (int at = 0; at < candidates.size(); ) {
                    Scenario candidate = smallest.withSteps(candidates.get(at));
                    if (!candidate.events().isEmpty()
                            && !passed.contains(candidate.steps())
                            && trial.fails(candidate)) {
                        smallest = candidate;
                        candidates = move.apply(smallest.steps());
                    } else {
                        passed.add(candidate.steps());
                        at++;
                    }
                }
            }
        } while (!smallest.equals(before));
        return smallest;
    }

    private static List<List<Scenario.Stage>> withoutAStep(List<Scenario.Stage> steps) {
        return IntStream.range(0, steps.size())
                .mapToObj(at -> splice(steps, at, 1, List.of()))
                .toList();
    }

    private static List<List<Scenario.Stage>> withTwoBatchesJoined(List<Scenario.Stage> steps) {
        return IntStream.range(1, steps.size())
                .filter(at -> !steps.get(at - 1).idle() && !steps.get(at).idle())
                .mapToObj(at -> {
                    List<Scenario.Event> both = Stream.concat(
                                    steps.get(at - 1).events().stream(), steps.get(at).events().stream())
                            .toList();
                    return splice(steps, at - 1, 2, List.of(new Scenario.Stage(false, both)));
                })
                .toList();
    }

    private static List<List<Scenario.Stage>> withAnEvent(
            List<Scenario.Stage> steps, Function<Scenario.Event, List<Scenario.Event>> replaced) {
        List<List<Scenario.Stage>> candidates = new ArrayList<>();
        for (int step = 0; step < steps.size(); step++) {
            List<Scenario.Event> events = steps.get(step).events();
            for (int event = 0; event < events.size(); event++) {
                List<Scenario.Event> changed = splice(events, event, 1, replaced.apply(events.get(event)));
                if (!changed.equals(events)) {
                    candidates.add(splice(steps, step, 1, List.of(new Scenario.Stage(false, changed))));
                }
            }
        }
        return candidates;
    }

    private static <T> List<T> splice(List<T> items, int at, int removed, List<T> added) {
        return Stream.of(items.subList(0, at), added, items.subList(at + removed, items.size()))
                .flatMap(List::stream)
                .toList();
    }
}
