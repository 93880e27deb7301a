package tidemark.intake.kafka;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static tidemark.Fixtures.logLine;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tidemark.Cli;
import tidemark.Fixtures;
import tidemark.JobFolders;
import tidemark.WarmSides;
import tidemark.course.logs.LogsExercise;
import tidemark.course.logs.model.LogsSettings;
import tidemark.course.trips.TripsExercise;
import tidemark.definition.Choices;
import tidemark.definition.JobFolder;
import tidemark.intake.Address;
import tidemark.intake.Batching;
import tidemark.intake.Delivery;
import tidemark.intake.InputSpec;
import tidemark.intake.Intake;
import tidemark.intake.files.Reading;
import tidemark.io.Disk;
import tidemark.io.Fingerprint;
import tidemark.job.Clock;
import tidemark.job.Job;
import tidemark.job.Side;
import tidemark.logs.LogStream;
import tidemark.notation.Percent;
import tidemark.recording.Recorder;
import tidemark.recording.Recording;
import tidemark.recording.Schedule;
import tidemark.report.InputNotes;
import tidemark.report.Report;
import tidemark.run.Plan;
import tidemark.run.job.ComparedJob;
import tidemark.run.job.Exercise;
import tidemark.runfolder.Layout;

/** Topics as input, on a real broker. */
@Tag("slow")
class KafkaTest {
    @RegisterExtension
    static final Broker BROKER = new Broker();

    private static final WarmSides SIDES = new WarmSides();

    private static final String LINE = logLine("08:00:00", "/a", 200);

    @TempDir
    Path folder;

    @Test
    void theSimulatorsLogsThroughThreePartitionsGiveTheFourAlertsAndLeaveNoTrace() throws Exception {
        Cli.run("simulate", "logs", "--all", "--out", BROKER.url("logs"), "--partitions", 3)
                .expect(0);
        Path config = Files.writeString(
                folder.resolve("client.properties"),
                "group.id=production\nenable.auto.commit=true\nssl.key.password=hunter2\n");

        String screen = Cli.run(
                        "compare", "logs", "--input", BROKER.url("logs"), "--kafka-config", config, "--out", out())
                .expect(0)
                .out();

        assertThat(screen)
                .contains(
                        "Spark, Flink DataStream, Flink Table and the model",
                        "12,000 lines in 10 batches, cut every 1,200 lines",
                        "4 alerts",
                        "/payment, 08:22–08:26",
                        "Partitions of logs (3)");
        assertThat(Cli.run("explain", out(), "--line", "logs-2:0").expect(0).out())
                .contains("logs-2:0", "arrived in batch 0");
        assertThat(BROKER.admin().listGroups().all().get()).isEmpty();
        assertThat(Disk.tree(out()))
                .allSatisfy(file ->
                        assertThat(file).content(StandardCharsets.ISO_8859_1).doesNotContain("hunter2"));
    }

    @Test
    void aBrokerThatRestartsDuringALiveRunLeavesEachRecordOnceAndTheRunReplays() throws Exception {
        String url = BROKER.create("live", 3);
        try (Cli.Running live = Cli.launch(
                "compare", "logs", "--live", "--trigger", "500ms", "--for", "8m", "--input", url, "--out", out())) {
            live.awaitOutput("Watching");
            try (Cli.Running simulator = Cli.launch("simulate", "logs", "--interval", "500ms", "--out", url)) {
                live.awaitOutput("Batch 1");
                BROKER.script("stop");
                live.awaitOutput("Waiting for it");
                BROKER.script("start");
                assertThat(simulator.end().expect(0).out()).contains("12,000 records");
            }
            live.await(() -> Schedule.read(out().resolve("schedule.json")).records() >= 12_000);
            live.signal("TERM");
            assertThat(live.end().expect(0).out())
                    .contains("12,000 lines", "4 alerts")
                    .doesNotContain("not read");
        }
        List<String> recorded = new ArrayList<>();
        Recording.open(new Layout(out()), Fixtures.LOGS.job())
                .replay((origin, step, record) -> recorded.add(record), step -> {});
        List<String> simulated = new ArrayList<>();
        for (Path file :
                Disk.visible(Fixtures.simulate(folder.resolve("files"), LogStream.SIMULATION.courseStream(), 30))) {
            simulated.addAll(Files.readAllLines(file));
        }
        assertThat(recorded.stream().sorted().toList())
                .isEqualTo(simulated.stream().sorted().toList());

        Batching again = new Batching.AsScheduled(Schedule.read(out().resolve("schedule.json")));
        assertThat(origins(take("replay", url, Access.USUAL, again)))
                .isEqualTo(origins(Recording.open(new Layout(out()), Fixtures.LOGS.job())));
    }

    @Test
    void committedRecordsComeByKafkasTimestampsAndAllElseIsCounted() throws Exception {
        String url = BROKER.create("mixed", 2);
        BROKER.send(List.of(
                BROKER.record("mixed", 0, 3, LINE),
                BROKER.record("mixed", 0, 1, LINE + "\r\n"),
                BROKER.record("mixed", 1, 2, LINE),
                BROKER.record("mixed", 1, 4, null),
                BROKER.record("mixed", 1, 5, LINE + "\n" + LINE),
                BROKER.record("mixed", 1, 5, "")));
        try (Producer<String, String> producer = BROKER.producer(Map.of("transactional.id", "test"))) {
            producer.initTransactions();
            for (Runnable end : List.<Runnable>of(producer::abortTransaction, producer::commitTransaction, () -> {})) {
                producer.beginTransaction();
                producer.send(BROKER.record("mixed", 0, 6, LINE)).get();
                end.run();
            }

            Recording whole = take("whole", url, Access.USUAL, new Batching.Whole());

            assertThat(origins(whole))
                    .containsExactly("0 mixed-1:0@1", "0 mixed-0:0@0", "0 mixed-0:1@0", "0 mixed-0:4@0");
            assertThat(InputNotes.of(whole, Map.of(), List.of()).remarks(Fixtures.ENGLISH))
                    .singleElement()
                    .asString()
                    .contains("Tombstones", ": 1.");
            assertThat(folder.resolve("whole/rejected.csv"))
                    .content()
                    .contains("mixed-1,2,\"the value has several lines", "mixed-1,3,the value is empty");
            Recording since = take("since", url, new Access(Map.of(), BROKER.at(6)), new Batching.Whole());
            assertThat(origins(since)).containsExactly("0 mixed-0:4@0");
            assertThat(InputNotes.of(since, Map.of(), List.of()).counts()).isEqualTo(Map.of("beforeSince", 6L));
            producer.abortTransaction();
        }
    }

    @Test
    void aResumeGoesOnReportsWhatRetentionRemovedAndRefusesATopicMadeAgain() throws Exception {
        String url = BROKER.create("kept", 1);
        BROKER.send(List.of(BROKER.record("kept", 0, 0, LINE)));
        Plan plan = plan(new LogsExercise(new LogsSettings(Map.of("clock", "native"))), url);
        SIDES.compare(out(), plan);
        BROKER.admin()
                .createPartitions(Map.of("kept", NewPartitions.increaseTo(2)))
                .all()
                .get();
        BROKER.send(List.of(
                BROKER.record("kept", 0, 1, LINE),
                BROKER.record("kept", 0, 2, LINE),
                BROKER.record("kept", 0, 3, logLine("08:09:00", "/a", 200)),
                BROKER.record("kept", 1, 4, logLine("08:01:00", "/a", 200))));
        BROKER.admin()
                .deleteRecords(Map.of(new TopicPartition("kept", 0), RecordsToDelete.beforeOffset(3)))
                .all()
                .get();

        Report resumed = SIDES.compare(out(), plan);

        assertThat(origins(resumed.outcome().recording()))
                .containsExactly("0 kept-0:0@0", "2 kept-0:3@0", "2 kept-1:0@1");
        assertThat(Side.ALL).allMatch(resumed.outcome()::equalsModel);
        assertThat(JobFolders.screen(resumed))
                .contains(
                        "the topic had removed",
                        "up to 2.",
                        "Flink has closed nothing: partition 1 has only reached 08:01:00");
        assertThat(Fixtures.summary(out()).at("/input/removed").asInt()).isEqualTo(2);

        BROKER.admin().deleteTopics(List.of("kept")).all().get();
        BROKER.create("kept", 2);
        Map<Path, Fingerprint> before = Fixtures.snapshot(out());
        assertThatThrownBy(() -> SIDES.compare(out(), plan)).hasMessageContaining("deleted and made again");
        assertThat(Fixtures.snapshot(out())).isEqualTo(before);
    }

    @Test
    void aTopicIsJudgedAsAWholeAndOneWithNoRecordYetKeepsItsOffsets() throws Exception {
        String busy = BROKER.create("busy", 1);
        String quiet = BROKER.create("quiet", 1);
        BROKER.send(List.of(BROKER.record("quiet", 0, 0, LINE)));
        BROKER.send(Collections.nCopies(20, BROKER.record("busy", 0, 9, LINE)));
        Job job = JobFolders.read(JobFolders.write(
                        folder.resolve("job"), "flink.sql", "SELECT 1", "job.yaml", """
            inputs:
              busy: {path: "%s", columns: {ts: timestamp}, time: ts, watermark: 1m}
              quiet: {path: "%s", columns: {ts: timestamp}, time: ts, watermark: 1m}
            """.formatted(busy, quiet)))
                .job();

        for (Access access : List.of(new Access(Map.of(), BROKER.at(5)), Access.USUAL)) {
            JobFolder read =
                    JobFolder.read(folder.resolve("job"), new Choices(Map.of(), Reading.USUAL, Map.of(), access));
            Recorder recorder = new Recorder(Recording.open(new Layout(out()), job));
            try (Intake intake = new Intake(recorder, Percent.parse("10%"), false)) {
                intake.take(ComparedJob.of(read).specs(null).stream()
                        .map(spec -> Delivery.whole(spec, List.of()))
                        .toList());
                intake.finishRecording();
            }
            recorder.commit();
            BROKER.send(List.of(BROKER.record("busy", 0, 10, "junk")));
        }

        Schedule schedule = Schedule.read(out().resolve("schedule.json"));
        assertThat(List.of(schedule.records(), schedule.rejected())).containsExactly(20L, 1L);
    }

    @Test
    void onlyTheSimulatorsTripsNeedNoZoneTable() throws Exception {
        Cli.run("simulate", "trips", "--all", "--files", 3, "--lines", 50, "--out", BROKER.url("trips"))
                .expect(0);
        Plan plan = plan(new TripsExercise(null, Reading.USUAL), BROKER.url("trips"));
        assertThat(WarmSides.table(WarmSides.agreed(SIDES.compare(out(), plan))))
                .isNotEmpty();

        BROKER.send(List.of(new ProducerRecord<>("trips", "{\"PULocationID\": 1, \"total_amount\": 2}")));
        assertThatThrownBy(() -> SIDES.compare(out(), plan)).hasMessageContainingAll("trips-0:", "--zones");
    }

    @Test
    void aFolderIsStartedFromATopicAndItsDifferenceShrinksToOffsets() throws Exception {
        String url = BROKER.create("orders", 2);
        List<String> times =
                List.of("08:00:10", "08:00:20", "08:05:00", "08:05:10", "08:05:20", "08:00:30", "08:06:00");
        BROKER.send(IntStream.range(0, times.size())
                .mapToObj(at -> BROKER.record(
                        "orders",
                        at == 1 || at == 5 ? 1 : 0,
                        at,
                        "{\n  \"customer\": \"c1\",\n  \"ts\": \"2024-01-15T" + times.get(at) + "Z\"\n}"))
                .toList());
        Path job = folder.resolve("job");
        Cli.run("new", job, "--input", url).expect(0);

        assertThat(SIDES.folder(job, Clock.NATIVE, false).verdict().agrees()).isFalse();
        Cli.run("shrink", job.resolve("out")).expect(1);

        assertThat(Fixtures.summary(job.resolve("out")).at("/smallest/lines").toString())
                .contains("orders-1:");
        assertThat(job.resolve("out/smallest.yaml")).content().contains("partitions: [0, 1]", "{\"@\":\"1\",");
    }

    @Test
    void recordsBehindAnOpenTransactionAreCounted() throws Exception {
        String url = BROKER.create("open", 1);
        BROKER.send(List.of(BROKER.record("open", 0, 0, LINE)));
        try (Producer<String, String> stuck = BROKER.producer(Map.of("transactional.id", "stuck"))) {
            stuck.initTransactions();
            stuck.beginTransaction();
            stuck.send(BROKER.record("open", 0, 1, LINE)).get();
            BROKER.send(List.of(BROKER.record("open", 0, 2, LINE), BROKER.record("open", 0, 3, LINE)));
            Plan plan = plan(new LogsExercise(LogsSettings.COURSE, Reading.USUAL, null), url);

            assertThat(JobFolders.screen(SIDES.compare(out(), plan)).lines().limit(4))
                    .anyMatch(line -> line.matches("Records behind a transaction that is still open.*up to 3\\."));

            stuck.commitTransaction();
            assertThat(JobFolders.screen(SIDES.compare(out(), plan)))
                    .contains("4 lines")
                    .doesNotContain("transaction");
        }
    }

    /** A transaction's marker leaves the same gap among the offsets as a record that compaction has removed. */
    @Test
    void aScheduleThatTookMoreRecordsThanItsOffsetsNowHoldIsRefused() throws Exception {
        String url = BROKER.create("compacted", 1);
        try (Producer<String, String> producer = BROKER.producer(Map.of("transactional.id", "gap"))) {
            producer.initTransactions();
            for (int second = 0; second < 2; second++) {
                producer.beginTransaction();
                producer.send(BROKER.record("compacted", 0, second, LINE)).get();
                producer.commitTransaction();
            }
        }
        Path file =
                take("first", url, Access.USUAL, new Batching.Whole()).layout().schedule();
        assertThat(take("same", url, Access.USUAL, new Batching.AsScheduled(Schedule.read(file)))
                        .schedule()
                        .records())
                .isEqualTo(2);

        JobFolders.edit(file, "\"values\" : 2", "\"values\" : 3");

        assertThatThrownBy(() -> take("again", url, Access.USUAL, new Batching.AsScheduled(Schedule.read(file))))
                .hasMessageContaining("took 3 records of compacted in step 0, and the topic now has 2");
    }

    @Test
    void jsonInConfluentsFramingIsReadAndAvroIsNamed() throws Exception {
        String url = BROKER.create("framed", 1);
        String frame = "\0\0\0\0\7";
        BROKER.send(List.of(
                BROKER.record(
                        "framed",
                        0,
                        0,
                        frame + "{\"time\":\"2024-01-15T08:00:00Z\",\"endpoint\":\"/a\",\"status\":200}"),
                BROKER.record("framed", 0, 1, frame + "\2\4/a")));

        Recording recording = take("run", url, Access.USUAL, new Batching.Whole());

        assertThat(recording.schedule().records()).isEqualTo(1);
        assertThat(recording.findRejection(origin -> true).orElseThrow().reason())
                .contains("Avro or Protobuf in Confluent's framing, with the schema id 7");
    }

    @Test
    void aMissingTopicIsRefusedAndNotCreated() throws Exception {
        assertThat(Cli.run("compare", "logs", "--input", BROKER.url("missing"), "--out", out())
                        .expect(2)
                        .err())
                .contains("has no topic missing");
        assertThat(BROKER.admin().listTopics().names().get()).doesNotContain("missing");
    }

    @Test
    void aBrokerThatNeverAnswersIsRefused() throws IOException {
        try (ServerSocket silent = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            assertThat(Cli.run(
                                    "compare",
                                    "logs",
                                    "--input",
                                    "kafka://127.0.0.1:" + silent.getLocalPort() + "/logs",
                                    "--out",
                                    out())
                            .expect(2)
                            .err())
                    .contains("No answer from Kafka", "in 10 s");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "org.apache.kafka.common.security.plain.PlainLoginModule required password=\"a\" hunter2;",
                "hunter2 required;",
                "x hunter2;"
            })
    void aSecretThatCannotBeUsedIsNotQuoted(String login) throws IOException {
        Path config = Files.writeString(
                folder.resolve("client.properties"),
                "security.protocol=SASL_PLAINTEXT\nsasl.mechanism=PLAIN\nsasl.jaas.config=" + login);

        assertThat(Cli.run("compare", "logs", "--input", BROKER.url("logs"), "--kafka-config", config, "--out", out())
                        .expect(2)
                        .err())
                .contains("Cannot use kafka://", "…")
                .doesNotContain("hunter2");
        assertThat(Disk.tree(out()))
                .isNotEmpty()
                .allSatisfy(file -> assertThat(file).content().doesNotContain("hunter2"));
    }

    private static Plan plan(Exercise exercise, String url) {
        return new Plan(
                Fixtures.tp(exercise),
                Address.parse(url, Access.USUAL),
                Access.USUAL,
                null,
                false,
                Percent.parse("10%"),
                true,
                null,
                null);
    }

    private Recording take(String run, String url, Access access, Batching batching) throws IOException {
        Recorder recorder = new Recorder(Recording.open(new Layout(folder.resolve(run)), Fixtures.LOGS.job()));
        try (Intake intake = new Intake(recorder, Percent.parse("100%"), false)) {
            intake.take(List.of(new Delivery(
                    new InputSpec(Fixtures.LOGS.job(), Address.parse(url, access), Fixtures.LOG_FILES),
                    List.of(),
                    batching,
                    false)));
            intake.finishRecording();
        }
        return recorder.commit();
    }

    private static List<String> origins(Recording recording) throws IOException {
        List<String> origins = new ArrayList<>();
        recording.replay(
                (origin, step, record) -> origins.add(step.number() + " " + origin + "@" + origin.partition()),
                step -> {});
        return origins;
    }

    private Path out() {
        return folder.resolve("out");
    }
}
