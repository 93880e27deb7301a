package tidemark.intake;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tidemark.errors.Refusal;
import tidemark.io.Fingerprint;
import tidemark.job.StepFormat;
import tidemark.notation.Percent;
import tidemark.recording.Batch;
import tidemark.recording.OffsetRange;
import tidemark.recording.Recorder;
import tidemark.recording.Schedule;

/** Reads users' files and topics into the batches of a recording. Step n holds batch n of each input. */
public final class Intake implements Closeable {
    private final Recorder recorder;
    private final StepFormat kind;
    private final Percent mostRejected;
    private final boolean idleBetweenBatches;
    private final List<Feed> feeds = new ArrayList<>();
    private final Map<String, TopicFeed> topics = new HashMap<>();
    private final Set<Address> inputs = new LinkedHashSet<>();
    private Foreign foreign = record -> {};

    public Intake(Recorder recorder, Percent mostRejected, boolean idleBetweenBatches) {
        this.recorder = recorder;
        this.mostRejected = mostRejected;
        this.idleBetweenBatches = idleBetweenBatches;
        kind = recorder.draft().job().stepFormat();
    }

    /** Hears of a topic's first record that the simulator did not make up, and may refuse it. */
    public interface Foreign {
        void accept(String origin) throws IOException;
    }

    public void onForeign(Foreign listener) {
        foreign = listener;
    }

    /** A topic keeps one connection for the whole run. */
    private Optional<TopicFeed> topic(InputSpec spec) {
        if (!(spec.address() instanceof Address.OnKafka kafka)) {
            return Optional.empty();
        }
        return Optional.of(topics.computeIfAbsent(spec.stream(), first -> {
            TopicFeed feed =
                    new TopicFeed(spec, kafka.topic(), recorder, mostRejected, record -> foreign.accept(record));
            feeds.add(feed);
            return feed;
        }));
    }

    /** About how many records a topic held at the last look that the run has not had. One that is not there is refused. */
    public long waiting(InputSpec spec) {
        return topic(spec).map(TopicFeed::waiting).orElse(0L);
    }

    /** Looks at a topic again, and tells whether that gives a batch. */
    public boolean hasNews(InputSpec spec) {
        TopicFeed feed = topic(spec).orElseThrow();
        feed.look();
        boolean news = feed.hasMore();
        feed.requireWhole();
        return news;
    }

    /** Of each file read so far, as it was when read. */
    public Map<String, Fingerprint> fingerprints() {
        Map<String, Fingerprint> all = new LinkedHashMap<>();
        feeds.forEach(feed -> all.putAll(feed.fingerprints()));
        return all;
    }

    public Map<String, FileNotes> notes() {
        Map<String, FileNotes> all = new LinkedHashMap<>();
        feeds.forEach(feed -> all.putAll(feed.notes()));
        return all;
    }

    /** The job's number of files. One large file would be a single batch, in which nothing can be late, so it is cut, and a topic too. */
    public Batching standard(InputSpec spec, List<Path> files) throws IOException {
        if (spec.isTopic()) {
            return new Batching.ByLines(kind.recordsPerCut(waiting(spec)));
        }
        long lines = 0;
        if (files.size() == 1) {
            try (InputFile file = new InputFile(files.get(0), "", spec.format(), mostRejected)) {
                lines = file.count();
            }
        }
        return lines > kind.cutUnit()
                ? new Batching.ByLines(kind.linesPerCut(lines))
                : new Batching.ByFiles(kind.filesPerBatch());
    }

    /**
     * Takes each input's files in name order. Only their records can show that this is not the order of writing, so if
     * they do, and merging is allowed, the batches are made again.
     */
    public void take(List<Delivery> deliveries) throws IOException {
        List<Feed> now = deliveries.stream().map(this::feed).toList();
        if (deliveries.get(0).batching() instanceof Batching.AsScheduled given) {
            follow(given.schedule(), now);
            return;
        }
        int before = recorder.schedule().entries().size();
        fill(now);
        if (now.stream().anyMatch(Feed::wantsMerging)) {
            recorder.discardFrom(before);
            for (Feed feed : now) {
                feed.rewind();
            }
            fill(now);
        }
        topics.values().forEach(TopicFeed::requireWhole);
    }

    private Feed feed(Delivery delivery) {
        inputs.add(delivery.spec().address());
        TopicFeed topic = topic(delivery.spec()).orElse(null);
        if (topic != null) {
            topic.cut(delivery.batching());
            return topic;
        }
        Feed files = new FileFeed(delivery, mostRejected, recorder);
        feeds.add(files);
        return files;
    }

    private void fill(List<Feed> now) throws IOException {
        while (now.stream().anyMatch(Feed::hasMore)) {
            try (Batch batch = batch()) {
                topics.values().forEach(topic -> topic.mark(batch));
                for (Feed feed : now.stream().filter(Feed::hasMore).toList()) {
                    feed.fill(batch);
                }
            }
        }
    }

    private void follow(Schedule schedule, List<Feed> now) throws IOException {
        Set<String> unknown = schedule.files();
        for (Feed feed : now) {
            unknown.removeAll(feed.prepare(schedule));
        }
        if (!unknown.isEmpty()) {
            throw new Refusal("The schedule names " + unknown.iterator().next() + ", which is not in the input.");
        }
        for (Schedule.Entry entry : schedule.entries()) {
            if (entry.step().idle()) {
                recorder.idle();
                continue;
            }
            try (Batch batch = batch()) {
                for (Feed feed : now) {
                    feed.follow(batch, entry);
                }
            }
        }
    }

    private Batch batch() throws IOException {
        if (idleBetweenBatches) {
            recorder.finish();
        }
        return recorder.batch();
    }

    /** Ends the recording, and refuses one with no record. */
    public void finishRecording() throws IOException {
        for (Feed feed : feeds) {
            feed.finish();
        }
        recorder.finish();
        if (recorder.schedule().records() == 0) {
            Set<String> remarks = Stream.concat(
                            notes().values().stream().map(FileNotes::counts),
                            recorder.schedule().ranges().map(OffsetRange::counts))
                    .flatMap(counts -> counts.keySet().stream())
                    .collect(Collectors.toSet());
            boolean bounded = inputs.stream()
                    .anyMatch(input -> input instanceof Address.OnKafka kafka
                            && kafka.topic().access().since() != null);
            throw new TooManyRejected(inputs.stream().map(Address::toString).collect(Collectors.joining(" with "))
                    + " holds no readable record" + (remarks.contains("leftOut") ? " that --only keeps" : "")
                    + (bounded ? " from --since on" : "")
                    + (remarks.contains("behindTransaction") ? " before a transaction that is still open" : "")
                    + (remarks.contains("tombstones") ? ", but tombstones." : "."));
        }
    }

    @Override
    public void close() throws IOException {
        for (Feed feed : feeds) {
            feed.close();
        }
    }
}
