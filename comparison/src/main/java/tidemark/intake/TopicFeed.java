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
import org.jspecify.annotations.Nullable;
import tidemark.errors.Refusal;
import tidemark.intake.formats.Entry;
import tidemark.intake.kafka.Interleaving;
import tidemark.intake.kafka.Message;
import tidemark.intake.kafka.Offsets;
import tidemark.intake.kafka.Outage;
import tidemark.intake.kafka.Topic;
import tidemark.intake.kafka.TopicReader;
import tidemark.intake.kafka.TopicValues;
import tidemark.io.Fingerprint;
import tidemark.notation.Percent;
import tidemark.recording.Batch;
import tidemark.recording.OffsetRange;
import tidemark.recording.Origin;
import tidemark.recording.Recorder;
import tidemark.recording.Schedule;
import tidemark.records.RawRecord;
import tidemark.records.RecordLine;

/**
 * A topic on its way into batches.
 */
final class TopicFeed implements Feed {
    /** So many records are looked at for the format. */
    private static final int HEAD = 1_000;

    private final InputSpec spec;
    private final Topic topic;
    private final String name;
    private final Recorder recorder;
    private final Percent mostRejected;
    private final Intake.Foreign foreign;
    private final TopicReader reader;
    private final boolean resumed;
    private final Map<String, FileNotes> notes = new LinkedHashMap<>();
    private final Deque<Message> ahead = new ArrayDeque<>();
    private final Map<Integer, Long> next = new TreeMap<>();

    private TopicReader.Extent extent;
    private Offsets offsets = new Offsets(Map.of(), Map.of(), 0);
    private RejectionLimit accounts;
    private @Nullable Interleaving messages;
    private @Nullable TopicValues values;
    private @Nullable Outage outage;
    private long perBatch = Long.MAX_VALUE;
    private long removed;

    private long messagesTaken;

    private boolean sawForeign;
    private boolean sawRecord;
    private String file = "";

    TopicFeed(InputSpec spec, Topic topic, Recorder recorder, Percent mostRejected, Intake.Foreign foreign) {
        this.spec = spec;
        this.topic = topic;
        this.recorder = recorder;
        this.mostRejected = mostRejected;
        this.foreign = foreign;
        name = spec.prefix() + topic.name();
        resumed = reached().isPresent();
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

    /** A topic is judged as a whole, over all resumes. */
    private RejectionLimit newAccounts() {
        RejectionLimit fresh =
                new RejectionLimit(topic.toString(), mostRejected, offset -> new Origin(file, offset).toString());
        recorder.schedule()
                .ranges(spec.stream())
                .forEach(earlier -> fresh.carryOver(earlier.values(), earlier.rejected()));
        return fresh;
    }

    private Optional<OffsetRange> reached() {
        return recorder.schedule().reached(spec.stream());
    }

    /** Takes in what has come since the last look. Until a record has been read, it may show another format. */
    void look() {
        extent = reader.look();
        values = sawRecord ? values : null;
        read(Offsets.after(reached(), extent));
    }

    /** About how many records there were to read at the last look. */
    long waiting() {
        return offsets.records();
    }

    /** Before its first record, a topic too has its offsets in the schedule, for a resume to go on from. */
    void mark(Batch batch) {
        if (reached().isEmpty()) {
            recorder.split(spec.stream(), partitions());
            batch.took(
                    spec.stream(), new OffsetRange(name, extent.id(), offsets.from(), offsets.from(), 0, 0, Map.of()));
        }
    }

    private List<String> partitions() {
        return next.keySet().stream().map(String::valueOf).toList();
    }

    void cut(Batching batching) {
        perBatch = batching instanceof Batching.ByLines each ? each.lines() : Long.MAX_VALUE;
    }

    private void read(Offsets wanted) {
        offsets = wanted;
        removed = wanted.removed();
        next.clear();
        next.putAll(wanted.from());
        ahead.clear();
        outage = null;
        messages = reader.read(wanted.from(), wanted.to());
    }

    @Override
    public void rewind() {
        accounts = newAccounts();
        read(Offsets.after(reached(), extent));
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
        recorder.split(spec.stream(), partitions());
        long before = reached().isPresent() || topic.access().since() == null
                ? 0
                : new Offsets(extent.first(), offsets.from(), 0).records();
        if (before > 0) {
            accounts.remark("beforeSince", before);
        }
        long valuesBefore = accounts.lines();
        long rejectedBefore = accounts.rejected();
        Map<Integer, Long> from = new TreeMap<>(next);
        Map<Integer, String> files = new TreeMap<>();
        next.keySet().forEach(partition -> files.put(partition, OffsetRange.file(name, partition)));
        for (long taken = 0; taken < perBatch && readAhead(1); taken++) {
            Message message = ahead.element();
            file = requireNonNull(files.get(message.partition()));
            batch.from(file);
            copy(message, batch);
            messagesTaken++;
            next.put(message.partition(), message.offset() + 1);
            ahead.remove();
        }
        if (!readAhead(1) && outage == null) {
            // What is left is no record, such as a transaction's marker.
            next.putAll(offsets.to());
        }
        if (removed > 0) {
            accounts.remark("removed", removed);
            removed = 0;
        }
        batch.took(
                spec.stream(),
                new OffsetRange(
                        name,
                        extent.id(),
                        from,
                        new TreeMap<>(next),
                        accounts.lines() - valuesBefore,
                        accounts.rejected() - rejectedBefore,
                        accounts.takeRemarks()));
    }

    private void copy(Message message, Batch batch) throws IOException {
        if (message.value() == null) {
            accounts.remark("tombstones", 1);
            if (spec.format().keepsRaw()) {
                batch.accept(
                        message.offset(),
                        RecordLine.withRaw(RecordLine.untyped(spec.stream()), message.raw(RawRecord.Form.TEXT)),
                        Integer.toString(message.partition()));
            }
            return;
        }
        if (!message.simulated() && !sawForeign) {
            sawForeign = true;
            foreign.accept(new Origin(file, message.offset()).toString());
        }
        if (values == null) {
            readAhead(HEAD);
            values = new TopicValues(topic, List.copyOf(ahead), spec.format());
            notes.put(file, new FileNotes(values.format(), Map.of(), null, null));
        }
        Entry entry = values.read(message);
        if (spec.format().keepsRaw()) {
            entry = entry.withRaw(spec.stream(), message.raw(values.form(message.value())));
        }
        sawRecord |= entry instanceof Entry.Accepted;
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
        return schedule.ranges(spec.stream())
                .flatMap(range -> range.files().stream())
                .collect(Collectors.toSet());
    }

    @Override
    public void follow(Batch batch, Schedule.Entry entry) throws IOException {
        OffsetRange wanted = entry.topics().get(spec.stream());
        if (wanted != null) {
            read(Offsets.of(wanted, reached(), extent));
            long before = messagesTaken;
            fill(batch);
            requireWhole();
            long recorded = wanted.values()
                    + wanted.counts().getOrDefault("tombstones", 0L)
                    + wanted.counts().getOrDefault("leftOut", 0L);
            if (messagesTaken - before < recorded) {
                throw new Refusal("The schedule took " + recorded + " records of " + name + " in step "
                        + entry.step().number()
                        + ", and the topic now has " + (messagesTaken - before)
                        + " at those offsets: it has been compacted since."
                        + " The recorded ones are still in the first run's folder, for --resume and shrink.");
            }
        }
    }

    @Override
    public void finish() throws IOException {
        if (values != null && !resumed) {
            values.end();
        }
        accounts.requireReadable(true);
    }

    @Override
    public Map<String, Fingerprint> fingerprints() {
        return Map.of();
    }

    /** What the last look showed behind a transaction takes the place of what an earlier run saw there. */
    @Override
    public Map<String, FileNotes> notes() {
        Map<String, FileNotes> all = new LinkedHashMap<>(notes);
        all.put(
                name,
                new FileNotes(
                        "",
                        extent.behindTransaction() == 0
                                ? Map.of()
                                : Map.of("behindTransaction", extent.behindTransaction()),
                        null,
                        null));
        return all;
    }

    @Override
    public void close() {
        reader.close();
    }
}
