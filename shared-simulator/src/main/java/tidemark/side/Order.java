package tidemark.side;

import java.net.URI;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.StringJoiner;
import tidemark.job.Settings;
import tidemark.job.Side;

/** What the comparison asks of a side, as one line on the side's standard input. */
public record Order(Verb verb, Task task) {
    public enum Verb {
        /** Run the released steps and write the result files. The job keeps running. */
        ADVANCE,
        /** The same, and stop the job. */
        FINISH,
        /** Stand still in the middle of the next step, to be killed there. */
        AWAIT_KILL,
        /** Tell whether the checkpoint can be read. */
        CHECK
    }

    public String toLine() {
        StringJoiner line = new StringJoiner(" ");
        line.add(verb.name())
                .add(task.side().name())
                .add(task.runFolder().toUri().toASCIIString());
        task.settings().toMap().forEach((name, value) -> line.add(name).add(value));
        return line.toString();
    }

    public static Order parse(String line) {
        String[] words = line.split(" ", -1);
        Map<String, String> settings = new HashMap<>();
        for (int at = 3; at < words.length; at += 2) {
            settings.put(words[at], words[at + 1]);
        }
        Task task = new Task(Side.valueOf(words[1]), Settings.fromMap(settings), Path.of(URI.create(words[2])));
        return new Order(Verb.valueOf(words[0]), task);
    }
}
