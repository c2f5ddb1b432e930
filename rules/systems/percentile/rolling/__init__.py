"""How any test is rolled. `procedure.SkillTest` is the class to extend for a skill's own rule."""
