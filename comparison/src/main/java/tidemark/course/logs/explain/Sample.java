package tidemark.course.logs.explain;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import tidemark.history.Step;
import tidemark.recording.EvenShare;

/** A bounded share of a run's lines, for drawing. Refused lines are rare and matter most, so they have their own. */
public final class Sample implements Analysis.Observer {
    private final EvenShare<Arrival> kept = new EvenShare<>(12_500);
    private final EvenShare<Arrival> refused = new EvenShare<>(4_000);
    private final List<List<Long>> refusedInStep = new ArrayList<>();
    private long refusedOnBatchClock;
    private long refusedOnEventClock;

    @Override
    public void see(Arrival arrival) {
        if (!arrival.isRefused()) {
            kept.offer(arrival);
            return;
        }
        refused.offer(arrival);
        refusedOnBatchClock += arrival.onBatchClock().refused().size();
        refusedOnEventClock += arrival.onEventClock() == null
                ? 0
                : arrival.onEventClock().refused().size();
    }

    @Override
    public void endStep(Step step) {
        refusedInStep.add(List.of(refusedOnBatchClock, refusedOnEventClock));
        refusedOnBatchClock = 0;
        refusedOnEventClock = 0;
    }

    /** For each step, the exact late counts on the batch and the event clock, whatever share of the lines is shown. */
    public List<List<Long>> refusedInStep() {
        return refusedInStep;
    }

    /** In order of arrival. */
    public List<Arrival> arrivals() {
        return Stream.concat(kept.items().stream(), refused.items().stream())
                .sorted(Comparator.comparingLong(Arrival::position))
                .toList();
    }

    /** One line in so many is shown, of those that every clock counted. */
    public long keptStride() {
        return kept.stride();
    }

    public long refusedStride() {
        return refused.stride();
    }
}
