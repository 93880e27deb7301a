package tidemark.logs;

import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import tidemark.notation.Times;
import tidemark.simulator.FileStream;
import tidemark.simulator.Simulation;
import tidemark.simulator.Simulator;

/** A booking service's logs, a minute to a file from 08:00, in which {@code /payment} fails from 08:22 to 08:26. */
public record LogStream(long seed, int linesPerFile) implements FileStream {
    public static final int COURSE_LINES = 400;
    public static final Simulation SIMULATION =
            new Simulation(COURSE_LINES, (seed, lines, files) -> new LogStream(seed, lines), Map.of());

    private static final long MINUTE = 60_000;
    private static final long START = Times.parseIso("2024-01-15T08:00:00Z");
    private static final long OUTAGE_START = START + 22 * MINUTE;
    private static final long OUTAGE_END = START + 26 * MINUTE;

    /** Ten equal shares of the traffic. */
    private static final List<String> ENDPOINTS = List.of(
            "/estimate",
            "/estimate",
            "/estimate",
            "/estimate",
            "/book",
            "/book",
            "/payment",
            "/payment",
            "/rating",
            "/cancel");

    @Override
    public String fileName(int index) {
        return String.format(Locale.ROOT, "app-%05d.log", index);
    }

    @Override
    public void write(int index, Writer text) throws IOException {
        Random random = Simulator.random(seed, index);
        for (int line = 0; line < linesPerFile; line++) {
            long arrival = START + index * MINUTE + (long) ((line + random.nextDouble()) * MINUTE / linesPerFile);
            long delay = random.nextDouble() < 0.03 ? MINUTE + random.nextInt((int) (7 * MINUTE)) : 0;
            text.write(LogFormat.write(request(arrival - delay, random)) + " zone=" + (1 + random.nextInt(263)) + "\n");
        }
    }

    private static Request request(long time, Random random) {
        String endpoint = ENDPOINTS.get(random.nextInt(ENDPOINTS.size()));
        boolean outage = endpoint.equals("/payment") && time >= OUTAGE_START && time < OUTAGE_END;
        double luck = random.nextDouble();
        int status = luck < (outage ? 0.33 : 0.01) ? (random.nextBoolean() ? 500 : 503) : luck > 0.98 ? 404 : 200;
        double medianLatency = outage ? 660 : 100;
        return new Request(time, endpoint, status, (int) (medianLatency * StrictMath.exp(0.5 * random.nextGaussian())));
    }
}
