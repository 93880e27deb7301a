package tidemark.simulator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.io.StringWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tidemark.io.Disk;
import tidemark.logs.LogFormat;
import tidemark.logs.LogStream;
import tidemark.logs.Request;
import tidemark.notation.Times;
import tidemark.trips.TripStream;

class SimulatorTest {
    @TempDir
    Path folder;

    @Test
    void logsHaveTheCoursesShape() throws IOException {
        new Simulator(folder).writeCourseStream(LogStream.SIMULATION);
        List<Request> requests = lines().stream().map(LogFormat::read).toList();
        long outage = Times.parseIso("2024-01-15T08:22:00Z");
        Map<Boolean, List<Request>> inOutage = requests.stream()
                .collect(Collectors.partitioningBy(request -> request.endpoint().equals("/payment")
                        && request.time() >= outage
                        && request.time() < outage + 240_000));
        long late = IntStream.range(0, requests.size())
                .filter(line -> Times.parseIso("2024-01-15T08:00:00Z")
                                + line * 150L
                                - requests.get(line).time()
                        > 59_000)
                .count();

        assertThat(Disk.visible(folder)).hasSize(30);
        assertThat(requests).hasSize(12_000);
        assertThat(requests.stream().map(Request::endpoint).distinct()).hasSize(5);
        assertThat(errorRate(inOutage.get(true))).isCloseTo(0.33, within(0.05));
        assertThat(errorRate(inOutage.get(false))).isCloseTo(0.01, within(0.003));
        assertThat(late / 12_000.0).isCloseTo(0.03, within(0.005));
    }

    @Test
    void tripsHave19ColumnsAndSomeAreHeldToTheNextFile() throws IOException {
        new Simulator(folder).writeCourseStream(TripStream.SIMULATION);
        List<String> second = Files.readAllLines(Disk.visible(folder).get(1));

        assertThat(lines()).hasSize(15_000).allMatch(line -> line.split("\": ", -1).length == 20);
        assertThat(second.stream().filter(line -> line.contains("dropoff_datetime\": \"2024-01-15 08:00:")))
                .hasSizeBetween(3, 20);
    }

    @ParameterizedTest
    @ValueSource(strings = {"logs", "trips"})
    void theSeedDecidesTheBytes(String job) throws IOException {
        assertThat(text(job, 7)).isEqualTo(text(job, 7)).isNotEqualTo(text(job, 8));
    }

    @Test
    void resetRemovesOnlyItsOwnFiles() throws IOException {
        new Simulator(folder).writeCourseStream(LogStream.SIMULATION);
        Path mine = Files.writeString(folder.resolve("app-00030.log"), "mine");
        Path replaced = Files.writeString(folder.resolve("app-00000.log"), "mine too");

        new Simulator(folder).reset();

        assertThat(Disk.list(folder)).containsExactly(replaced, mine);
    }

    @Test
    void overwritesNothing() throws IOException {
        Path mine = Files.writeString(folder.resolve("app-00007.log"), "mine");

        assertThatThrownBy(() -> new Simulator(folder).writeCourseStream(LogStream.SIMULATION))
                .hasMessageContaining("was not written by the simulator");
        assertThat(Disk.list(folder)).containsExactly(mine);
    }

    @Test
    void aFileIsHiddenUntilItIsWhole() throws IOException {
        List<Path> seenWhileWriting = new ArrayList<>();
        new Simulator(folder)
                .writeAll(
                        new FileStream() {
                            @Override
                            public String fileName(int index) {
                                return "only.log";
                            }

                            @Override
                            public void write(int index, Writer text) throws IOException {
                                text.append("half").flush();
                                seenWhileWriting.addAll(Disk.visible(folder));
                            }
                        },
                        1);

        assertThat(seenWhileWriting).isEmpty();
        assertThat(folder.resolve("only.log")).hasContent("half");
    }

    private List<String> lines() throws IOException {
        List<String> lines = new ArrayList<>();
        for (Path file : Disk.visible(folder)) {
            lines.addAll(Files.readAllLines(file));
        }
        return lines;
    }

    private static double errorRate(List<Request> requests) {
        return (double) requests.stream()
                        .filter(request -> request.status() >= 500)
                        .count()
                / requests.size();
    }

    private static String text(String job, long seed) throws IOException {
        StringWriter text = new StringWriter();
        (job.equals("logs") ? LogStream.SIMULATION : TripStream.SIMULATION)
                .streams()
                .of(seed, 50, 3)
                .write(1, text);
        return text.toString();
    }
}
