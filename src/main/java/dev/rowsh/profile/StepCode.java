package dev.rowsh.profile;

import dev.rowsh.message.JsLiteral;
import java.util.List;
import java.util.StringJoiner;

/** Writes steps as JavaScript that can be pasted, whatever the names and values in them. */
public final class StepCode {

  private StepCode() {}

  /** The step that gives each spelling in these clusters its proposed value. */
  public static String standardize(String column, List<Cluster> clusters) {
    StringJoiner pairs = new StringJoiner(", ", "{", "}");
    for (Cluster cluster : clusters) {
      cluster
          .others()
          .forEach(
              other ->
                  pairs.add(
                      JsLiteral.key(other.value()) + ": " + JsLiteral.quote(cluster.proposed())));
    }
    return ".standardize(" + JsLiteral.quote(column) + ", " + pairs + ")";
  }
}
