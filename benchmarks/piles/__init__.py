"""The same piles, built in Jounce, pymunk and Box2D."""
