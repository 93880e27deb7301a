package tidemark.intake.kafka;

import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import tidemark.errors.Refusal;
import tidemark.recording.OffsetRange;

/**
 * The offsets to read next of each of a topic's partitions. They go on from those in the schedule, and none is kept
 * elsewhere, so each record is in the run once, whatever is killed or restarted.
 *
 * @param removed how many, between the schedule's and these, the topic no longer has
 */
public record Offsets(Map<Integer, Long> from, Map<Integer, Long> to, long removed) {
    /** All that is new. A partition that was added since the run began is read whole. */
    public static Offsets after(Optional<OffsetRange> reached, TopicReader.Extent topic) {
        if (reached.isEmpty()) {
            return new Offsets(topic.start(), topic.end(), 0);
        }
        requireSameTopic(reached.get(), topic);
        Map<Integer, Long> from = new TreeMap<>(topic.first());
        long removed = 0;
        for (Map.Entry<Integer, Long> read : reached.get().to().entrySet()) {
            if (read.getValue() > topic.end().getOrDefault(read.getKey(), 0L)) {
                throw new Outage(OffsetRange.file(reached.get().topic(), read.getKey()) + " now ends before offset "
                        + read.getValue() + ", to which the run has read it.");
            }
            removed += from.merge(read.getKey(), read.getValue(), Math::max) - read.getValue();
        }
        return new Offsets(from, topic.end(), removed);
    }

    /** A step of the user's schedule, which must start where the run would anyway. */
    public static Offsets of(OffsetRange wanted, Optional<OffsetRange> reached, TopicReader.Extent topic) {
        requireSameTopic(wanted, topic);
        Offsets next = after(reached, topic);
        wanted.from().forEach((partition, start) -> {
            String file = OffsetRange.file(wanted.topic(), partition);
            long end = wanted.to().getOrDefault(partition, start);
            long due = reached.map(last -> last.to().get(partition)).orElse(start);
            if (start < end
                    && (start < topic.first().getOrDefault(partition, 0L)
                            || end > topic.end().getOrDefault(partition, 0L))) {
                throw new Refusal("The schedule takes offsets " + start + " to " + (end - 1) + " of " + file
                        + ", and the topic does not hold them all.");
            }
            if (start < due || (start > due && start > next.from.getOrDefault(partition, due))) {
                throw new Refusal("The schedule takes " + file + " from offset " + start + ", and the run is at offset "
                        + due + ".");
            }
        });
        long skipped = reached.stream()
                .flatMap(last -> last.to().entrySet().stream())
                .mapToLong(read -> wanted.from().getOrDefault(read.getKey(), read.getValue()) - read.getValue())
                .sum();
        return new Offsets(wanted.from(), wanted.to(), skipped);
    }

    private static void requireSameTopic(OffsetRange known, TopicReader.Extent topic) {
        if (!known.id().equals(topic.id())) {
            throw new Refusal("The offsets in the schedule are of another topic " + known.topic()
                    + ", or of one that was deleted and made again. Run without --resume or --schedule.");
        }
    }

    /** At most: a transaction's marker has an offset too, and so has a record that compaction removed. */
    public long records() {
        return from.entrySet().stream()
                .mapToLong(start -> to.getOrDefault(start.getKey(), start.getValue()) - start.getValue())
                .sum();
    }
}
