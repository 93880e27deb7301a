package tidemark.scenario.hunt;

import java.io.IOException;
import java.util.List;
import tidemark.scenario.Scenario;
import tidemark.scenario.ScenarioRunner;
import tidemark.storedrun.RunFolder;

/** What a shrink holds on to while the input is cut down. */
interface Symptom {

    /** Small parts of the input that may show it, to be tried before the whole. */
    List<Scenario> guesses(Scenario whole);

    boolean isShownBy(Scenario candidate, ScenarioRunner runner, RunFolder folder) throws IOException;
}
