package dev.rowsh.runtime;

/** Stars out the passwords that a run has met. Any thread may use it. */
public interface PasswordMask {
  /** For a workspace that was given none. */
  PasswordMask NONE =
      new PasswordMask() {
        @Override
        public String mask(String message) {
          return message;
        }

        @Override
        public String maskValue(String text) {
          return text;
        }
      };

  /** A message without the known passwords, or anything that stands where one would. */
  String mask(String message);

  /** Data without the known passwords. Whatever only looks like one stays. */
  String maskValue(String text);

  /** Makes this the mask of a new workspace. */
  default void install(Workspace workspace) {
    workspace.shared(PasswordMask.class, () -> this);
  }

  static PasswordMask of(Workspace workspace) {
    return workspace.shared(PasswordMask.class, () -> NONE);
  }
}
