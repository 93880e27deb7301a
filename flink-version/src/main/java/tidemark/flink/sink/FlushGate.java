package tidemark.flink.sink;

import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import tidemark.flink.clock.Progress;
import tidemark.flink.records.WindowResult;
import tidemark.format.Csv;
import tidemark.result.Measure;

/**
 * Keeps Flink's flush at the end of input away from the Parquet sink. Windows come just before the watermark that
 * closed them, with no checkpoint in between. Those before the last watermark of all were open, and go to a file.
 */
final class FlushGate extends CommitReporter<WindowResult, WindowResult> {
    private final URI openWindows;
    private final List<WindowResult> waiting = new ArrayList<>();

    FlushGate(Progress progress, URI openWindows) {
        super(progress);
        this.openWindows = openWindows;
    }

    @Override
    public void processElement(StreamRecord<WindowResult> window) {
        waiting.add(window.getValue());
    }

    @Override
    public void processWatermark(Watermark watermark) throws Exception {
        if (watermark.equals(Watermark.MAX_WATERMARK)) {
            Csv.write(
                    Path.of(openWindows).resolve(task() + ".csv"),
                    Measure.COLUMNS,
                    waiting.stream().map(WindowResult::cells));
        } else {
            waiting.forEach(window -> output.collect(new StreamRecord<>(window)));
        }
        waiting.clear();
        super.processWatermark(watermark);
    }
}
