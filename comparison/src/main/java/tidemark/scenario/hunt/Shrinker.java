package tidemark.scenario.hunt;

import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntSupplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import tidemark.collections.Lists;
import tidemark.scenario.Scenario;

/** Makes a failing scenario smaller until no step, event or partition can go, and none can be made plainer. */
public final class Shrinker {
    /** Larger candidates never come twice, and would fill the memory. */
    private static final int MOST_REMEMBERED = 100;

    public interface Trial {
        boolean fails(Scenario scenario) throws IOException;
    }

    private interface Cut {
        Scenario without(int from, int to);
    }

    private final Trial trial;
    private final Set<List<?>> passed = new HashSet<>();
    private Scenario smallest;

    private Shrinker(Scenario failing, Trial trial) {
        this.trial = trial;
        smallest = failing;
    }

    /** The simplifications are ways to make a record plainer, the boldest first. */
    public static Scenario shrink(Scenario failing, List<UnaryOperator<String>> simplifications, Trial trial)
            throws IOException {
        return new Shrinker(failing, trial).shrink(simplifications);
    }

    private Scenario shrink(List<UnaryOperator<String>> simplifications) throws IOException {
        Scenario before;
        do {
            before = smallest;
            halve(
                    () -> smallest.steps().size(),
                    (from, to) -> smallest.withSteps(splice(smallest.steps(), from, to, List.of())));
            joinBatches();
            halve(() -> smallest.events().size(), (from, to) -> smallest.keeping(place -> place < from || place >= to));
            // Real records stay in their partitions: without those they could show another difference than the user's.
            if (smallest.events().stream().allMatch(Scenario.Event::isMadeUp)) {
                take(smallest.unsplit());
                take(smallest.withoutSilentPartitions());
            }
            for (UnaryOperator<String> plainer : simplifications) {
                simplify(plainer);
            }
        } while (!smallest.equals(before));
        return smallest;
    }

    /** Tries to go without each half, then each quarter, and so on down to single items. Later ones go first. */
    private void halve(IntSupplier items, Cut cut) throws IOException {
        for (int size = Integer.MAX_VALUE; size > 1; ) {
            int left = Math.min(size, items.getAsInt());
            size = left <= 4 ? 1 : (left + 1) / 2;
            for (int to = items.getAsInt(); to > 0; to -= size) {
                take(cut.without(Math.max(0, to - size), to));
            }
        }
    }

    private void joinBatches() throws IOException {
        for (int at = smallest.steps().size() - 1; at > 0; at--) {
            Scenario.Stage first = smallest.steps().get(at - 1);
            Scenario.Stage second = smallest.steps().get(at);
            if (!first.idle() && !second.idle()) {
                Scenario.Stage both = new Scenario.Stage(false, Lists.join(first.events(), second.events()));
                take(smallest.withSteps(splice(smallest.steps(), at - 1, at + 1, List.of(both))));
            }
        }
    }

    private void simplify(UnaryOperator<String> plainer) throws IOException {
        for (int step = 0; step < smallest.steps().size(); step++) {
            for (int at = 0; at < smallest.steps().get(step).events().size(); at++) {
                List<Scenario.Event> events = smallest.steps().get(step).events();
                Scenario.Event plain = new Scenario.Event(
                        events.get(at).origin(), plainer.apply(events.get(at).record()));
                if (!plain.equals(events.get(at))) {
                    Scenario.Stage changed = new Scenario.Stage(false, splice(events, at, at + 1, List.of(plain)));
                    take(smallest.withSteps(splice(smallest.steps(), step, step + 1, List.of(changed))));
                }
            }
        }
    }

    private void take(Scenario candidate) throws IOException {
        int events = candidate.events().size();
        List<?> content = List.of(candidate.partitions(), candidate.steps());
        if (events > 0
                && !candidate.equals(smallest)
                && (events > MOST_REMEMBERED || passed.add(content))
                && trial.fails(candidate)) {
            passed.remove(content);
            smallest = candidate;
        }
    }

    private static <T> List<T> splice(List<T> items, int from, int to, List<T> added) {
        return Stream.of(items.subList(0, from), added, items.subList(to, items.size()))
                .flatMap(List::stream)
                .toList();
    }
}
