"""With this kind of hand, what is each choice worth?"""
