"""Word breaker: a game that has its own pygame loop, and uses Jounce for the bodies and to draw them.

Aim with the mouse and click to fire. Knock every letter off the shelf before the shots run out.
"""

import itertools

import pygame

import jounce as jn

SIZE = (960, 540)
CANNON = jn.Vec2(80, 470)
WORDS = ["JOUNCE", "PHYSICS", "BOUNCE"]
SHOTS = 6
FLIGHT = 0.6  # Seconds from the cannon to the point that is aimed at.
INK = "#2b3148"


class Level:
    def __init__(self, word: str) -> None:
        self.scene = jn.Scene(size=SIZE, background="#fdf6e3")
        self.shots = SHOTS
        self.last_shot = 0.0
        self.ball = jn.circle(16, fill=INK)
        self.sight = self.scene.add_guide([CANNON, CANNON], color="#2b314870", width=5, dotted=True)
        self.scene.add_body(jn.circle(26, fill=INK), position=CANNON, kind="static", solid=False)

        text = jn.text(word, font_size=72, fill="#e4572e")
        shelf = jn.rectangle((text.size.x + 10, 14), fill=INK, corner_radius=7)
        self.scene.add_body(shelf, position=(660, 357), kind="static", friction=0.2)
        self.letters = self.scene.add_parts(text, position=(660, 350 - text.size.y / 2), waiting=True)
        self.scene.on("step", self.clear_the_fallen)

    def aim(self, target: tuple[int, int]) -> jn.Vec2:
        velocity = jn.launch_velocity(CANNON, target, duration=FLIGHT, gravity=self.scene.gravity)
        self.sight.points = jn.trajectory(CANNON, velocity, duration=FLIGHT, gravity=self.scene.gravity)
        return velocity

    def fire(self, target: tuple[int, int]) -> None:
        if self.shots:
            self.scene.add_body(self.ball, position=CANNON, velocity=self.aim(target), density=6)
            self.shots, self.last_shot = self.shots - 1, self.scene.time

    def clear_the_fallen(self, scene: jn.Scene) -> None:
        spark = jn.Particle(color="#f3a712", speed=jn.Between(200, 600), lifetime=0.8)
        for body in [body for body in scene.bodies if body.position.y > SIZE[1]]:
            if body in self.letters:
                scene.add_burst(spark, count=80, position=body.position)
            body.remove()

    @property
    def standing(self) -> int:
        return sum(not letter.removed for letter in self.letters)

    @property
    def over(self) -> bool:
        return not self.standing or (not self.shots and self.scene.time > self.last_shot + 3)


def main() -> None:
    pygame.init()
    screen, clock, font = pygame.display.set_mode(SIZE), pygame.Clock(), pygame.Font(None, 32)
    pygame.display.set_caption("Word breaker")
    renderer, words = jn.Renderer(), itertools.cycle(WORDS)
    level = Level(word := next(words))
    while True:
        for event in pygame.event.get():
            if event.type == pygame.QUIT or (event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE):
                pygame.quit()
                return
            if event.type == pygame.MOUSEMOTION:
                level.aim(event.pos)
            elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
                if level.over:
                    level = Level(word := word if level.standing else next(words))
                else:
                    level.fire(event.pos)

        # These three lines are all that Jounce needs of a loop. The cap drops the time of a stall.
        level.scene.advance(min(clock.tick(60) / 1000, 0.1))
        pixels = renderer.render(level.scene.frame())
        screen.blit(pygame.image.frombuffer(pixels, SIZE, "RGBX"))

        status = f"{level.standing} letters, {level.shots} shots"
        if level.over:
            status = "Out of shots. Click to try again." if level.standing else "Cleared! Click for the next."
        screen.blit(font.render(status, True, INK), (20, 18))
        pygame.display.flip()


if __name__ == "__main__":
    main()
