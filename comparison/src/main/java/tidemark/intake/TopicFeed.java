package tidemark.intake;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tidemark.files.Fingerprint;
import tidemark.kafka.Interleaving;
import tidemark.kafka.Message;
import tidemark.kafka.Outage;
import tidemark.kafka.Topic;
import tidemark.kafka.TopicReader;
import tidemark.recording.Batch;
import tidemark.recording.Origin;
import tidemark.recording.Recorder;
import tidemark.recording.Schedule;
import tidemark.recording.Stretch;
import tidemark.text.Percent;
import tidemark.text.Refusal;

/**
 * A topic on its way into batches. It goes on from the offsets in the schedule and keeps none elsewhere, so each record is
 * in the run once, whatever is killed or restarted.
 */
final class TopicFeed implements Feed {
    /** So many records are looked at for the format. */
    private static final int HEAD = 1_000;

    private final Inlet inlet;
    private final Topic topic;
    private final String name;
    private final Recorder recorder;
    private final Percent mostRejected;
    private final Intake.Foreign foreign;
    private final TopicReader reader;
    private final Map<String, FileNotes> notes = new LinkedHashMap<>();
    private final Deque<Message> ahead = new ArrayDeque<>();
    private final Map<Integer, Long> next = new TreeMap<>();

    private TopicReader.Extent extent;
    private Map<Integer, Long> end = Map.of();
    private Accounts accounts;
    private @Nullable Interleaving messages;
    private @Nullable TopicValues values;
    private @Nullable Outage outage;
    private long perBatch = Long.MAX_VALUE;
    private long removed;
    private boolean sawForeign;
    private String file = "";

    TopicFeed(Inlet inlet, Topic topic, Recorder recorder, Percent mostRejected, Intake.Foreign foreign) {
        this.inlet = inlet;
        this.topic = topic;
        this.recorder = recorder;
        this.mostRejected = mostRejected;
        this.foreign = foreign;
        name = inlet.prefix() + topic.name();
        accounts = newAccounts();
        reader = new TopicReader(topic);
        try {
            extent = reader.look();
            rewind();
        } catch (RuntimeException failure) {
            reader.close();
            throw failure;
        }
    }

    private Accounts newAccounts() {
        return new Accounts(topic.toString(), mostRejected, offset -> new Origin(file, offset).toString());
    }

    /** Takes in what has come since the last look, and tells about how many records wait. */
    long look() {
        extent = reader.look();
        seek();
        return waiting();
    }

    long waiting() {
        return extent.recordsFrom(next);
    }

    void cut(Batching batching) {
        perBatch = batching instanceof Batching.ByLines each ? each.lines() : Long.MAX_VALUE;
    }

    private void seek() {
        Optional<Stretch> reached = recorder.schedule().reached(inlet.stream());
        if (reached.filter(last -> !last.id().equals(extent.id())).isPresent()) {
            throw new Refusal(
                    topic
                            + " is another topic than the run has read so far, or was deleted and made again. To start afresh, run without --resume.");
        }
        next.putAll(extent.start());
        removed = 0;
        reached.map(Stretch::to).orElse(Map.of()).forEach((partition, offset) -> {
            if (offset > extent.end().getOrDefault(partition, 0L)) {
                throw new Outage(Stretch.file(name, partition) + " now ends before offset " + offset
                        + ", to which the run has read it.");
            }
            long first = extent.first().getOrDefault(partition, 0L);
            removed += Math.max(0, first - offset);
            next.put(partition, Math.max(first, offset));
        });
        read(extent.end());
    }

    private void read(Map<Integer, Long> to) {
        end = to;
        recorder.split(
                inlet.stream(), next.keySet().stream().map(String::valueOf).toList());
        ahead.clear();
        outage = null;
        messages = reader.read(next, end);
    }

    @Override
    public void rewind() {
        accounts = newAccounts();
        seek();
    }

    @Override
    public boolean hasMore() {
        return removed > 0 || readAhead(1);
    }

    /** An outage ends the records early, so that those before it are still recorded. */
    private boolean readAhead(int wanted) {
        try {
            while (ahead.size() < wanted && messages != null) {
                Message message = messages.next();
                if (message == null) {
                    messages = null;
                } else {
                    ahead.add(message);
                }
            }
        } catch (Outage now) {
            outage = now;
            messages = null;
        }
        return !ahead.isEmpty();
    }

    /** Throws the outage that ended the records early, if one did. */
    void requireWhole() {
        if (outage != null) {
            throw outage;
        }
    }

    @Override
    public void fill(Batch batch) throws IOException {
        Map<Integer, Long> from = new TreeMap<>(next);
        Map<Integer, String> files = new TreeMap<>();
        next.keySet().forEach(partition -> files.put(partition, Stretch.file(name, partition)));
        for (long taken = 0; taken < perBatch && readAhead(1); taken++) {
            Message message = ahead.element();
            file = requireNonNull(files.get(message.partition()));
            batch.from(file);
            copy(message, batch);
            next.put(message.partition(), message.offset() + 1);
            ahead.remove();
        }
        if (!readAhead(1) && outage == null) {
            // What is left is no record, such as a transaction's marker.
            next.putAll(end);
        }
        if (removed > 0) {
            accounts.remark("removed", removed);
            removed = 0;
        }
        batch.took(inlet.stream(), new Stretch(name, extent.id(), from, new TreeMap<>(next), accounts.takeRemarks()));
    }

    private void copy(Message message, Batch batch) throws IOException {
        if (message.value() == null) {
            accounts.remark("tombstones", 1);
            return;
        }
        if (!message.simulated() && !sawForeign) {
            sawForeign = true;
            foreign.accept(new Origin(file, message.offset()).toString());
        }
        if (values == null) {
            readAhead(HEAD);
            values = new TopicValues(topic, List.copyOf(ahead), inlet.format());
            notes.put(file, new FileNotes(values.format(), Map.of(), null, null));
        }
        Entry entry = values.read(message);
        entry.addTo(batch, Integer.toString(message.partition()));
        if (accounts.count(entry)) {
            accounts.requireReadable(false);
        }
    }

    @Override
    public boolean wantsMerging() {
        return false;
    }

    @Override
    public Set<String> prepare(Schedule schedule) {
        return schedule.entries().stream()
                .flatMap(entry -> Stream.ofNullable(entry.topics().get(inlet.stream())))
                .flatMap(stretch -> stretch.files().stream())
                .collect(Collectors.toSet());
    }

    @Override
    public void follow(Batch batch, Schedule.Entry entry) throws IOException {
        Stretch wanted = entry.topics().get(inlet.stream());
        if (wanted == null) {
            return;
        }
        wanted.to().forEach((partition, end) -> {
            long start = wanted.from().getOrDefault(partition, end);
            if (start < end
                    && (start < extent.first().getOrDefault(partition, 0L)
                            || end > extent.end().getOrDefault(partition, 0L))) {
                throw new Refusal("The schedule takes offsets " + start + " to " + (end - 1) + " of "
                        + Stretch.file(name, partition) + ", and the topic does not hold them all.");
            }
        });
        next.putAll(wanted.from());
        read(wanted.to());
        fill(batch);
        requireWhole();
    }

    @Override
    public void finish() throws IOException {
        if (values != null) {
            values.end();
        }
        accounts.requireReadable(true);
    }

    @Override
    public Map<String, Fingerprint> fingerprints() {
        return Map.of();
    }

    @Override
    public Map<String, FileNotes> notes() {
        return notes;
    }

    @Override
    public void close() {
        reader.close();
    }
}
